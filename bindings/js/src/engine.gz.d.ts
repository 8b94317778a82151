// The build puts the WebAssembly module where the bundler finds it under this name, and the bundler inlines it.
declare module "engine.wasm.gz" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}
