// Positions to start from, each of which shows one thing that the modern game asks of a player.

import type { Settings } from "../../engine/types";

export const EXAMPLES: { name: string; settings: Settings }[] = [
  {
    name: "a T-slot",
    settings: { mode: "modern", board: "JJ......OO/J...LLLSOO/JZ.ZLIIIIS", opening: "TSZLIO", b2b: "on" },
  },
  {
    name: "a tetris well",
    settings: {
      mode: "modern",
      board: "OO...SS.../OOZZSSLLL./JJJZZTLOO./LLJSTTTOO./IIIIZZJJJ.",
      opening: "LIZTOS",
      pending: "4",
    },
  },
  {
    name: "a dig",
    settings: {
      mode: "cheese",
      board: "L......SS./LLL.OOSSJJ/XXXXXX.XXX/XX.XXXXXXX/XXXXXXXX.X/X.XXXXXXXX/XXXXX.XXXX",
      opening: "JTIZSO",
      garbage: "5",
    },
  },
  {
    name: "a perfect clear",
    settings: {
      mode: "modern",
      board: "XXXXX...../XXXXXX..../XXXXXXX.../XXXXXX....",
      held: "I",
      opening: "TJSO",
      pattern: "I,*p4",
    },
  },
];
