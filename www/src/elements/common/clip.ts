// All that stacklab.js has of clips. The rest is the part `clip`.

import { loadCode, partFile } from "../../engine/files";
import type { ClipOptions, ClipPart, Figure } from "../clip/subject";

export const clipPart = (): Promise<ClipPart> => loadCode(partFile("clip"));

export async function clipOf(figure: Figure, options?: ClipOptions): Promise<Blob> {
  // The figure is asked first, since it may play on while the part loads.
  const [subject, part] = await Promise.all([figure.clipSubject(), clipPart()]);
  return part.clip(figure, subject, options);
}
