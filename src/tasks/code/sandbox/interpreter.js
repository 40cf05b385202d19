// @ts-check
// This runs inside the sandbox, where nothing can compile TypeScript or resolve an import.

const MAX_MEMORY_BYTES = 512 * 2 ** 20;
const WASM_PAGE_BYTES = 2 ** 16;
const SIGINT = 2;

/**
 * Starts Python, and gives a function from a request to its report.
 * @param {typeof import('pyodide').loadPyodide} loadPyodide
 * @param {object} options where Pyodide finds its files
 * @param {string} harness
 * @returns {Promise<(request: import('../runner').Request) => unknown>}
 */
export async function startInterpreter(loadPyodide, options, harness) {
  capMemory();
  const python = await loadPyodide({ ...options, jsglobals: {}, env: {} });
  const discard = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  python.setStdout(discard);
  python.setStderr(discard);
  python.setStdin({ error: true });
  python.runPython(harness);
  /** @type {(program: string, tests: string) => string} */
  const run = python.runPython('run');

  // Python polls this. It ends most endless loops without the seconds that a new interpreter takes.
  let deadline = Infinity;
  let isLate = false;
  const signals = {
    get 0() {
      if (isLate || performance.now() < deadline) return 0;
      isLate = true;
      return SIGINT;
    },
    set 0(_) {},
  };
  python.setInterruptBuffer(/** @type {Uint8Array} */ (/** @type {unknown} */ (signals)));

  return ({ program, tests, seconds }) => {
    [deadline, isLate] = [performance.now() + 1000 * seconds, false];
    try {
      const report = JSON.parse(run(program, tests));
      return isLate ? { ...report, outcome: 'timeout', message: undefined } : report;
    } catch (error) {
      const { name } = /** @type {Error} */ (error);
      return { outcome: name === 'Exit' ? 'exit' : 'crash', tests: [] };
    }
  };
}

/** Python sees a heap that cannot grow as a MemoryError. */
function capMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * WASM_PAGE_BYTES > MAX_MEMORY_BYTES)
      throw new RangeError('No memory.');
    return grow.call(this, pages);
  };
}
