// What the benchmarks share: summing up and printing times.

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const report = (what, milliseconds) =>
  console.log(`${what.padEnd(50)}${milliseconds.toFixed(1).padStart(8)} ms`);
