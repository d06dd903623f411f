/** core's hash, whose result is a draw as a whole number of 32 bits. */
export const RANDOM = /* wgsl */ `
const GOLDEN = 0x9e3779b9u;

fn mixBits(value: u32) -> u32 {
  var x = (value ^ (value >> 16u)) * 0x7feb352du;
  x = (x ^ (x >> 15u)) * 0x846ca68bu;
  return x ^ (x >> 16u);
}

fn extendKey(key: u32, index: u32) -> u32 {
  return mixBits(mixBits(index + GOLDEN) ^ key);
}
`;
