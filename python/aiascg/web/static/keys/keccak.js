// Keccak-256 as Ethereum uses it: FIPS 202's permutation with the original padding. WebCrypto has neither.

const RATE = 136;

const rotate = (lane, by) => BigInt.asUintN(64, (lane << by) | (lane >> (64n - by)));

function permute(lanes) {
  for (let round = 0, register = 1; round < 24; round++) {
    // Theta.
    const parity = [0, 1, 2, 3, 4].map((x) => lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20]);
    for (let i = 0; i < 25; i++) lanes[i] ^= parity[(i + 4) % 5] ^ rotate(parity[(i + 1) % 5], 1n);
    // Rho and pi.
    for (let step = 0, x = 1, y = 0, moving = lanes[1]; step < 24; step++) {
      [x, y] = [y, (2 * x + 3 * y) % 5];
      [moving, lanes[x + 5 * y]] = [lanes[x + 5 * y], rotate(moving, BigInt((((step + 1) * (step + 2)) / 2) % 64))];
    }
    // Chi.
    for (let start = 0; start < 25; start += 5) {
      const row = lanes.slice(start, start + 5);
      for (let x = 0; x < 5; x++) lanes[start + x] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]);
    }
    // Iota, whose constants come from a shift register.
    for (let bit = 0; bit < 7; bit++) {
      if (register & 1) lanes[0] ^= 1n << BigInt(2 ** bit - 1);
      register = ((register << 1) ^ (register & 0x80 ? 0x71 : 0)) & 0xff;
    }
  }
}

export function keccak(bytes) {
  const padded = new Uint8Array((Math.floor(bytes.length / RATE) + 1) * RATE);
  padded.set(bytes);
  padded[bytes.length] ^= 0x01;
  padded[padded.length - 1] ^= 0x80;
  const blocks = new DataView(padded.buffer);
  const lanes = Array(25).fill(0n);
  for (let start = 0; start < padded.length; start += RATE) {
    for (let i = 0; i < RATE / 8; i++) lanes[i] ^= blocks.getBigUint64(start + 8 * i, true);
    permute(lanes);
  }
  const digest = new DataView(new ArrayBuffer(32));
  for (let i = 0; i < 4; i++) digest.setBigUint64(8 * i, lanes[i], true);
  return new Uint8Array(digest.buffer);
}
