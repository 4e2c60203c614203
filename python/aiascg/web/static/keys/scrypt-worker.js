// The memory-hard middle of scrypt (RFC 7914's ROMix), off the page's thread. WebCrypto does the PBKDF2 around it.

const scratch = new Int32Array(16);

function quarter(x, a, b, c, d) {
  let sum = (x[a] + x[d]) | 0;
  x[b] ^= (sum << 7) | (sum >>> 25);
  sum = (x[b] + x[a]) | 0;
  x[c] ^= (sum << 9) | (sum >>> 23);
  sum = (x[c] + x[b]) | 0;
  x[d] ^= (sum << 13) | (sum >>> 19);
  sum = (x[d] + x[c]) | 0;
  x[a] ^= (sum << 18) | (sum >>> 14);
}

function salsaRounds(x) {
  for (let round = 0; round < 8; round += 2) {
    quarter(x, 0, 4, 8, 12);
    quarter(x, 5, 9, 13, 1);
    quarter(x, 10, 14, 2, 6);
    quarter(x, 15, 3, 7, 11);
    quarter(x, 0, 1, 2, 3);
    quarter(x, 5, 6, 7, 4);
    quarter(x, 10, 11, 8, 9);
    quarter(x, 15, 12, 13, 14);
  }
}

/** Even blocks go to the first half of `target`, and odd ones to the second. */
function blockMix(source, target, r) {
  let previous = source;
  let from = 32 * r - 16;
  for (let block = 0; block < 2 * r; block++) {
    const to = 16 * ((block >> 1) + (block & 1) * r);
    for (let i = 0; i < 16; i++) target[to + i] = scratch[i] = previous[from + i] ^ source[16 * block + i];
    salsaRounds(scratch);
    for (let i = 0; i < 16; i++) target[to + i] += scratch[i];
    previous = target;
    from = to;
  }
}

function mix(bytes, table, n, r) {
  const size = 32 * r;
  let x = Int32Array.from({ length: size }, (_, i) => bytes.getInt32(4 * i, true));
  let y = new Int32Array(size);
  for (let step = 0; step < 2 * n; step++) {
    if (step < n) table.set(x, step * size);
    else for (let i = 0, row = (x[size - 16] & (n - 1)) * size; i < size; i++) x[i] ^= table[row + i];
    blockMix(x, y, r);
    [x, y] = [y, x];
  }
  x.forEach((word, i) => bytes.setInt32(4 * i, word, true));
}

self.onmessage = ({ data: { blocks, n, r } }) => {
  const table = new Int32Array(32 * r * n);
  for (let start = 0; start < blocks.length; start += 128 * r) mix(new DataView(blocks.buffer, start), table, n, r);
  self.postMessage(blocks);
};
