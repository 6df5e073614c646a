# Values for the Zero to JupyterHub chart, version 4. README.md has the steps.
# Put your own settings in private.yaml, which git ignores. Alone, this file lets nobody in.

hub:
  config:
    JupyterHub:
      authenticator_class: github # the chart's default accepts any name with any password
    GitHubOAuthenticator:
      client_id: ""
      client_secret: ""
      oauth_callback_url: https://hub.invalid/hub/oauth_callback
      allow_all: false
      allow_existing_users: false # taking a name off the list ends its logins
      # No sample names here: anyone could register them on GitHub.
      allowed_users: []
      admin_users: []
    KubeSpawner:
      working_dir: /home/jovyan # the image starts in /srv/course, where work would not be kept

proxy:
  https:
    enabled: true
    type: letsencrypt
    hosts: [hub.invalid] # never leave this empty: the chart would then serve plain HTTP
    letsencrypt:
      contactEmail: teacher@hub.invalid

singleuser:
  image:
    name: registry.invalid/beta-course
    tag: "1"
  cmd:
    - jupyterhub-singleuser
    - --MappingKernelManager.cull_idle_timeout=1200 # frees the kernels of closed notebooks
  defaultUrl: /lab
  extraEnv:
    OPENBLAS_NUM_THREADS: "1" # or numpy starts a thread for each core of the node
    BETALIB_FOLDER: /home/jovyan/beta-class # lessons wake by themselves here, and nowhere else
    LESSONS_REPO: https://github.invalid/YOU/beta-class
  lifecycleHooks:
    postStart: # fills that folder from your repository, before a stranger's link can fill it
      exec:
        command: [sh, -c, 'test -d "$BETALIB_FOLDER" || git clone "$LESSONS_REPO" "$BETALIB_FOLDER"']
  uid: 1000
  allowPrivilegeEscalation: false
  memory:
    guarantee: 768M
    limit: 2G
  cpu:
    guarantee: 0.025
    limit: 1
  storage:
    type: dynamic # a disk for each student
    capacity: 1Gi
    homeMountPath: /home/jovyan
  cloudMetadata:
    blockWithIptables: true
  networkPolicy:
    enabled: true
    egressAllowRules:
      cloudMetadataServer: false
      privateIPs: false # no way to other students' containers, or the campus's private network
      nonPrivateIPs: true # nbgitpuller fetches the lessons over the internet

cull:
  enabled: true
  timeout: 3600 # stop a server after an idle hour
  every: 300
  maxAge: 43200 # and after twelve hours, even if a forgotten tab keeps it busy
  users: false # keep the account and its files
