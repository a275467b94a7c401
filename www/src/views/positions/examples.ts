// Positions to start from, each of which shows one thing that the modern game asks of a player.

import type { Message, Settings } from "../../engine/types";
import { msg } from "../../engine/words";

export const EXAMPLES: { name: Message; settings: Settings }[] = [
  {
    name: msg("a T-spin slot"),
    settings: { mode: "modern", board: "JJ......OO/J...LLLSOO/JZ.ZLIIIIS", opening: "TSZLIO", b2b: "on" },
  },
  {
    name: msg("a well for a tetris"),
    settings: {
      mode: "modern",
      board: "OO...SS.../OOZZSSLLL./JJJZZTLOO./LLJSTTTOO./IIIIZZJJJ.",
      opening: "LIZTOS",
      pending: "4",
    },
  },
  {
    name: msg("garbage to dig"),
    settings: {
      mode: "cheese",
      board: "L......SS./LLL.OOSSJJ/XXXXXX.XXX/XX.XXXXXXX/XXXXXXXX.X/X.XXXXXXXX/XXXXX.XXXX",
      opening: "JTIZSO",
      garbage: "5",
    },
  },
  {
    name: msg("a perfect clear"),
    settings: {
      mode: "modern",
      board: "XXXXX...../XXXXXX..../XXXXXXX.../XXXXXX....",
      held: "I",
      opening: "TJSO",
      pattern: "I,*p4",
    },
  },
];
