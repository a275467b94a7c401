// Networks that a visitor has trained. A spec names one, as in `model=own-1a2b3c4d`, and the page holds its weights.

/** A network's model, deflated and in base64, if this source has it. */
export type ModelSource = (name: string) => string | undefined | Promise<string | undefined>;

/** The user's saved networks, and those of the runs on show. */
export const modelSources = new Set<ModelSource>();

/** A snippet carries its network in a data block, which serves every tag on its page. */
export async function ownModel(name: string): Promise<string | undefined> {
  let model = [...document.scripts].find(({ dataset }) => dataset.model === name)?.text;
  for (const source of modelSources) model ??= await source(name);
  return model;
}
