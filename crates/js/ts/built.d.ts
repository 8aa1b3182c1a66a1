// What build/main.js makes and bundles in.

declare module "built:wasm" {
  /** The module, deflated and in base 64. */
  const deflated: string;
  export default deflated;
}

declare module "built:thread" {
  /** The script of thread.ts. */
  const source: string;
  export default source;
}
