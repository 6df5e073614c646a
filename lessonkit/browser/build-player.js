// Writes the site's scripts, its fonts and their licences into the folder that is named.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const FONTS = {
  "source-serif-4": ["400-normal", "400-italic", "600-normal"],
  "source-sans-3": ["400-normal", "600-normal"],
  "roboto-condensed": ["400-normal"],
};
const LEGAL = /^(licen[cs]e|notice)/i;
const outdir = process.argv[2];
mkdirSync(outdir, { recursive: true });

const { metafile } = await build({
  entryPoints: ["player/player.ts", "player/calculator.ts"],
  outdir,
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "none", // they are in licences.txt
  banner: {
    js: "/* Built from lessonkit/browser/player. The front page links to the licences. */",
  },
  metafile: true,
});

for (const [font, faces] of Object.entries(FONTS)) {
  for (const file of faces.flatMap((face) => [`latin-${face}`, `greek-${face}`])) {
    const name = `${font}-${file}.woff2`;
    copyFileSync(`node_modules/@fontsource/${font}/files/${name}`, join(outdir, name));
  }
}

const bundled = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/(?<=^node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? [],
);
const fonts = Object.keys(FONTS).map((font) => `@fontsource/${font}`);
const licensed = new Map(); // each text, and the packages that it covers
for (const name of [...fonts, ...new Set(bundled.sort())]) {
  for (const file of readdirSync(`node_modules/${name}`).filter((file) => LEGAL.test(file))) {
    const text = readFileSync(`node_modules/${name}/${file}`, "utf8").trim();
    licensed.set(text, [...(licensed.get(text) ?? []), name]);
  }
}
const maths = `Formulas are set in STIX Two Math, copyright The STIX Fonts Project Authors, under the
SIL Open Font License 1.1, whose text is below with the other fonts.\n`;
const notices = [...licensed].map(([text, names]) => `${names.join("\n")}\n\n${text}\n`);
writeFileSync(join(outdir, "licences.txt"), [maths, ...notices].join(`\n${"=".repeat(80)}\n`));
