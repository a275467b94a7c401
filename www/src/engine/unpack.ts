/** The bytes that a script carries deflated and in base64. */
export async function unpack(packed: string): Promise<ArrayBuffer> {
  const text = atob(packed);
  const deflated = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) deflated[index] = text.charCodeAt(index);
  return inflate(new Response(deflated));
}

export function inflate({ body }: Response): Promise<ArrayBuffer> {
  return new Response(body?.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}
