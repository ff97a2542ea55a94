// Packs the page: node pack.js OUTPUT KIND=NAME=FILE..., in the folder that holds glue/.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [output, ...given] = process.argv.slice(2);
const parts = [...new Set(given)].map((part) => {
  const [kind, name, ...file] = part.split("=");
  return { kind, name, file: file.join("=") };
});

/** @param {string} kind */
const partsOf = (kind) => parts.filter((part) => part.kind === kind);
/** @param {string | URL} file */
const textOf = (file) => readFileSync(file, "utf8");

/**
 * Base64 can hold nothing that would end its element.
 * @param {string} name
 * @param {string | Buffer} bytes
 */
const packed = (name, bytes) =>
  `<script type="application/gzip" id="${name}">${gzipSync(bytes, { level: 9 }).toString("base64")}</script>`;

/** @param {string} script Emscripten's, beside which its WebAssembly lies */
const wasmOf = (script) => readFileSync(script.replace(/js$/, "wasm"));
/** @param {string} script */
const factoryOf = (script) => `(() => {${textOf(script)}\nreturn Module;})()`;

/** @param {string} header a release's lua.h */
function releaseOf(header) {
  const text = textOf(header);
  const numbers = text.matchAll(/#define LUA_VERSION_(?:MAJOR|MINOR|RELEASE)(?:_N)?\s+"?(\d+)/g);
  return /"Lua (5\.1\.\d+)"/.exec(text)?.[1] ?? Array.from(numbers, (each) => each[1]).join(".");
}

/** @param {string} folder with a folder of C files for each version */
const sourcesIn = (folder) =>
  readdirSync(folder).flatMap((version) =>
    readdirSync(`${folder}/${version}`).map((name) => [
      `${version}/${name}`,
      textOf(`${folder}/${version}/${name}`),
    ]),
  );

function notices() {
  const found = partsOf("notice").filter(({ name, file }) => {
    if (!existsSync(file))
      console.warn(`The notice of ${name} was not found; add it before you pass the page on.`);
    return existsSync(file);
  });
  return [
    ...found.map(({ name, file }) => `== ${name} ==\n\n${textOf(file)}`),
    ...partsOf("lua").map(({ file }) => {
      const notice = /\* Copyright \(C\)[^\n]*\n\*\n\* Permission[^]*SOFTWARE\.\n/.exec(
        textOf(file),
      );
      if (!notice) throw new Error(`${file} has no notice`);
      return `== Lua ${releaseOf(file)} ==\n\n${notice[0]}`;
    }),
  ]
    .join("\n")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

const [program] = partsOf("program");
const factories = partsOf("worker").map(({ name, file }) => `"${name}": ${factoryOf(file)}`);
const contents = {
  releases: Object.fromEntries(partsOf("lua").map(({ name, file }) => [name, releaseOf(file)])),
  fonts: partsOf("font").map(({ name }) => name),
};
/** @type {Record<string, string>} */
const fillings = {
  icon: readFileSync(new URL("../../assets/moonscope.svg", import.meta.url), "base64"),
  notices: notices(),
  parts: [
    ...[program, ...partsOf("worker")].map(({ name, file }) => packed(name, wasmOf(file))),
    ...partsOf("font").map(({ name, file }) => packed(name, readFileSync(file))),
    ...partsOf("sources").map(({ name, file }) => packed(name, JSON.stringify(sourcesIn(file)))),
    packed("worker.js", `const factories = {${factories.join(",")}};\n${textOf("glue/worker.js")}`),
  ].join("\n"),
  script: `const contents = ${JSON.stringify(contents)};
const createProgram = ${factoryOf(program.file)};
${textOf("glue/main.js")}`.replaceAll("</script", "<\\/script"),
};
const template = textOf(new URL("page/page.html", import.meta.url));
writeFileSync(
  output,
  template.replace(/\{\{(\w+)\}\}/g, (_, name) => fillings[name]),
);
