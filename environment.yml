# The course for conda, mamba or micromamba. repo2docker builds the hub's image from it too.
name: beta
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  # The lessons
  - ipykernel>=6.29
  - ipywidgets>=8.1.5,<9
  - jupyter_server>=2.14,<3
  - jupyterlab>=4.5,<5
  - matplotlib-base>=3.10
  - nbconvert>=7.16.5,<8
  - numpy>=2.0
  - scipy>=1.17
  # The tests
  - hypothesis>=6.120
  - mpmath>=1.3
  - nbval>=0.11
  - openpyxl>=3.1
  - pytest>=8.4
  - pytest-xdist>=3.6
  - pip
  - pip:
      - -e . # betalib, and the rest of what pyproject.toml asks for
