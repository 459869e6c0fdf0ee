declare module 'virtual:simd-kernels' {
  const base64: string;
  export default base64;
}
