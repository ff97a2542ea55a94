// One run of one script, in a Web Worker: the other side of core/platform/web/host.

// A message costs far more than its bytes, so frames leave together.
const batch = new Uint8Array(1 << 20);
let filled = 0;

function deliver() {
  if (filled === 0) return;
  const frames = batch.slice(0, filled);
  postMessage(frames, { transfer: [frames.buffer] });
  filled = 0;
}

/** @param {Int8Array} bytes */
function send(bytes) {
  while (bytes.length > 0) {
    const piece = bytes.subarray(0, batch.length - filled);
    batch.set(piece, filled);
    filled += piece.length;
    if (filled === batch.length) deliver();
    bytes = bytes.subarray(piece.length);
  }
}

/** @param {Assignment} assignment */
async function run({ name, module, request, files }) {
  const ended = new Error("status 0");
  let taken = 0;
  const page = {
    send,
    deliver,
    /** @param {number} size */
    receive: (size) => request.subarray(taken, (taken += size)),
    /** @param {string} file */
    file: (file) => files.get(file),
    end() {
      throw ended;
    },
  };
  /** @type {Awaited<ReturnType<typeof factories[string]>> | undefined} */
  let lua;
  try {
    lua = await factories[name]({
      page,
      instantiateWasm(imports, done) {
        done(new WebAssembly.Instance(module, imports));
        return {};
      },
    });
    lua._main(0, 0);
  } catch (fault) {
    if (fault !== ended) lua?._salvage();
    deliver();
    // All that it asks for as it starts is its memory.
    postMessage({ death: String(fault), outOfMemory: !lua && /memory/i.test(String(fault)) });
  }
}

onmessage = (event) => run(event.data);

export {};
