// Bundles the compiled source as a prebuilt JupyterLab extension, in the folder that is named.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import webpack from "webpack";

const folder = resolve(process.argv[2]);
const { name, version, description, devDependencies } = JSON.parse(readFileSync("package.json"));
const fromJupyter = Object.keys(devDependencies).filter((each) =>
  /^@(jupyterlab|lumino)/.test(each),
);

const federation = new webpack.container.ModuleFederationPlugin({
  name,
  library: { type: "var", name: ["_JUPYTERLAB", name] },
  filename: "static/remoteEntry.js",
  exposes: { "./extension": "./node_modules/.compiled/lessonkit/browser/extension/index.js" },
  // The page supplies these, so the bundle holds none of Jupyter's code.
  shared: Object.fromEntries(
    fromJupyter.map((each) => [each, { import: false, singleton: true, requiredVersion: false }]),
  ),
});

const settings = {
  mode: "production",
  entry: {},
  optimization: { splitChunks: false },
  output: { path: folder, clean: true, chunkFilename: "static/extension.js" },
  resolve: { alias: { "./style.css": resolve("extension/style.css") } },
  module: {
    rules: [
      { test: /\.css$/, type: "asset/source" },
      { test: /\.js$/, resolve: { fullySpecified: false } },
    ],
  },
  plugins: [federation],
};

webpack(settings, (error, stats) => {
  if (error || stats.hasErrors()) throw error ?? new Error(stats.toString("errors-only"));
  const jupyterlab = {
    extension: true,
    _build: { load: "static/remoteEntry.js", extension: "./extension" },
  };
  const manifest = JSON.stringify({ name, version, description, jupyterlab }, null, 2);
  writeFileSync(`${folder}/package.json`, `${manifest}\n`);
});
