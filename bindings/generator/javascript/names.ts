// Converts C names and doc comments to JavaScript's conventions.

export const toCamelCase = (name: string): string =>
  name.replace(/^urto_/, "").replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export const toPascalCase = (name: string): string =>
  toCamelCase(name).replace(/^./, (letter) => letter.toUpperCase());

/** URTO_PLAY_PING_PONG of urto_play becomes "pingPong". */
export const getConstantName = (enumName: string, constant: string): string =>
  toCamelCase(constant.toLowerCase().replace(`${enumName}_`, ""));

/** Returns a JSDoc comment, with each identifier in backticks converted. */
export function formatDoc(...lines: (string | undefined)[]): string {
  const text = lines
    .filter(Boolean)
    .join("\n * ")
    .replace(/`([a-z_]+)`/g, (_, name: string) => `\`${toCamelCase(name)}\``);
  return text ? `/** ${text} */\n` : "";
}
