// What the Hamming network's paper counts in a full board, and the means that it reports.

/** For each row of a board, from the top: how many of its empty cells have a filled cell above them. */
function holesByRow(board) {
  const isCovered = [];
  return board.map((row) => {
    const cells = [...row];
    for (const [column, cell] of cells.entries()) isCovered[column] ||= cell !== ".";
    return cells.filter((cell, column) => cell === "." && isCovered[column]).length;
  });
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);

export const MEASURES = [
  { name: "holes", paper: 7.55, count: (board) => sum(holesByRow(board)) },
  { name: "rows", paper: 5.95, count: (board) => holesByRow(board).filter(Boolean).length },
];
