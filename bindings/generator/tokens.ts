// Splits a C header into tokens. Preprocessor directives and ordinary comments are skipped.

interface Token {
  text: string;
  line: number;
  /** The `///` comment before the token. */
  leadingDoc?: string;
  /** The `///<` comment after the token. */
  trailingDoc?: string;
}

const tokenPattern = /#(?:\\\n|.)*|\/\/.*|\/\*[\s\S]*?\*\/|\w+|\S|\n/g;

const appendLine = (doc: string | undefined, line: string): string =>
  `${doc ?? ""} ${line.trim()}`.trim();

export class TokenStream {
  readonly #path: string;
  readonly #tokens: Token[] = [];
  #index = 0;

  constructor(path: string, source: string) {
    this.#path = path;
    let line = 1;
    let leadingDoc: string | undefined;
    for (const [text] of source.matchAll(tokenPattern)) {
      const previous = this.#tokens.at(-1);
      if (text.startsWith("///<") && previous) {
        previous.trailingDoc = appendLine(previous.trailingDoc, text.slice(4));
      } else if (text.startsWith("///")) {
        leadingDoc = appendLine(leadingDoc, text.slice(3));
      } else if (text !== "\n") {
        if (!/^(#|\/[/*])/.test(text)) this.#tokens.push({ text, line, leadingDoc });
        leadingDoc = undefined;
      }
      line += text.split("\n").length - 1;
    }
  }

  /** Returns the empty string at the end. */
  peek(offset = 0): string {
    return this.#tokens[this.#index + offset]?.text ?? "";
  }

  getLeadingDoc(): string | undefined {
    return this.#tokens[this.#index]?.leadingDoc;
  }

  getTrailingDoc(): string | undefined {
    return this.#tokens[this.#index - 1]?.trailingDoc;
  }

  /** Consumes the next token if it is `text`. */
  accept(text: string): boolean {
    if (this.peek() !== text) return false;
    this.#index++;
    return true;
  }

  expect(...texts: string[]): void {
    for (const text of texts) {
      if (!this.accept(text)) this.throwError(`expected "${text}", got "${this.peek()}"`);
    }
  }

  /** Consumes an identifier or a number. */
  readWord(): string {
    const word = this.peek();
    if (!/^\w+$/.test(word)) this.throwError(`expected an identifier, got "${word}"`);
    this.#index++;
    return word;
  }

  /** Reads one or more comma-separated items. */
  readList<T>(readItem: () => T): T[] {
    const items = [readItem()];
    while (this.accept(",")) items.push(readItem());
    return items;
  }

  throwError(message: string): never {
    const token = this.#tokens[this.#index] ?? this.#tokens.at(-1);
    throw new Error(`${this.#path}:${token?.line}: ${message}`);
  }
}
