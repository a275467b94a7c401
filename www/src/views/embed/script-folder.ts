// Where an author's site serves the downloaded script.

import type { Settings } from "../../engine/types";
import { msg, t } from "../../engine/words";
import { textField } from "../../ui/forms/fields";
import { refuse } from "../../ui/settings";
import type { EmbedChoices } from "./embedding";

/**
 * A path from the root of the site, which means the same in every post, also under /2026/12/31/post/.
 * It cannot name another host, so a link to this view cannot put a stranger's script into a snippet.
 */
export function scriptFolder({ folder = "/" }: Settings): string {
  const path = folder.trim().replace(/\/?$/, "/");
  return /^\/(?!\/)[^\s\\?#]*$/.test(path)
    ? path
    : refuse(msg("The folder"), msg("a path that starts with /, such as /blog/"), folder);
}

export function folderField({ own, change }: EmbedChoices): unknown {
  const help = t("If your blog is at example.org/blog/, write /blog/.");
  return textField("embed-folder", t("Folder on your site"), scriptFolder(own), (folder) => change({ folder }), help);
}
