// Seeded maps, and the plain search that the package's answers are held to.
export function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return (limit) => (state = (state * 48271) % 2147483647) % limit;
}

// Rows of weights, with 0 for a wall.
export function randomGrid(below, heaviest) {
  const [rows, cols, clutter] = [1 + below(40), 1 + below(70), below(35)];
  return Array.from({ length: rows }, () =>
    Array.from({ length: cols }, () => (below(100) < clutter ? 0 : 1 + below(heaviest))),
  );
}

export const randomCell = (below, grid) => [below(grid.length), below(grid[0].length)];

// What a step to a neighbour costs; Infinity if it cannot be taken.
export function stepCost(grid, [row, col], [toRow, toCol], { diagonals = "none", stepCost = "enter" }) {
  const [from, to] = [grid[row][col], grid[toRow]?.[toCol]];
  if (!from || !to) return Infinity;
  const isDiagonal = row !== toRow && col !== toCol;
  const openSides = Boolean(grid[row][toCol]) + Boolean(grid[toRow][col]);
  if (isDiagonal && openSides < { none: 3, strict: 2, cut: 1, squeeze: 0 }[diagonals]) return Infinity;
  return (isDiagonal ? Math.SQRT2 : 1) * (stepCost === "mean" ? (from + to) / 2 : to);
}

// The distance to every cell, row by row, by relaxing steps until none is shorter.
export function distancesFrom(grid, starts, rules) {
  const cols = grid[0].length;
  const distances = new Array(grid.length * cols).fill(Infinity);
  const queue = starts.filter(([row, col]) => grid[row][col]);
  for (const [row, col] of queue) distances[row * cols + col] = 0;
  for (const [row, col] of queue) {
    for (let step = 0; step < 9; step++) {
      const next = [row + Math.floor(step / 3) - 1, col + (step % 3) - 1];
      const distance = distances[row * cols + col] + stepCost(grid, [row, col], next, rules);
      if (distance === Infinity || distance > distances[next[0] * cols + next[1]] - 1e-9) continue;
      distances[next[0] * cols + next[1]] = distance;
      queue.push(next);
    }
  }
  return distances;
}

export const isNear = (a, b) => a === b || Math.abs(a - b) < 1e-6;
