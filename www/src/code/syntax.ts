// What the text of a script shows without running it: its syntax, its lines, and where its weights are written.

import { type AnyNode, type ObjectExpression, type Pattern, type Program, type Property, parse } from "acorn";
import type { Message } from "../engine/types";
import { msg, Refusal, type Sayable } from "../engine/words";

function placed(cause: Sayable, line: number | undefined, name: string | undefined): Sayable {
  if (!line) return name ? msg("code::{name}: {cause}", { name, cause }) : cause;
  return name
    ? msg("{name}, line {line}: {cause}", { name, line, cause })
    : msg("code::Line {line}: {cause}", { line, cause });
}

/** A failure of the user's code. Trying again would not help. */
export class CodeError extends Refusal {
  constructor(
    reason: Sayable,
    readonly line?: number,
    /** The agent's name, where it is one of two. */
    owner?: string,
  ) {
    super(placed(reason, line, owner));
  }
}

export interface Span {
  from: number;
  to: number;
}

/** The literal that an expression is, or that it freezes. */
function objectLiteral(node: AnyNode | null | undefined): ObjectExpression | undefined {
  if (node?.type === "ObjectExpression") return node;
  if (node?.type !== "CallExpression" || node.callee.type !== "MemberExpression") return undefined;
  const { object, property } = node.callee;
  const isFreezing = isName(object, "Object") && (isName(property, "freeze") || isName(property, "seal"));
  return isFreezing ? objectLiteral(node.arguments[0]) : undefined;
}

function isName(node: AnyNode, name: string): boolean {
  return node.type === "Identifier" && node.name === name;
}

/** The properties of an object literal that have fixed names. */
function namedValues(literal: ObjectExpression | undefined): [string, Property][] {
  return (literal?.properties ?? []).flatMap((property): [string, Property][] => {
    if (property.type !== "Property" || property.computed || property.kind !== "init") return [];
    const { key } = property;
    return [[key.type === "Identifier" ? key.name : key.type === "Literal" ? String(key.value) : "", property]];
  });
}

function namesIn(pattern: Pattern | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "ObjectPattern":
      return pattern.properties.flatMap((part) => namesIn(part.type === "Property" ? part.value : part));
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

function parsed(source: string, owner?: string): Program {
  try {
    return parse(source, { ecmaVersion: "latest", locations: true, allowHashBang: false });
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    let reason: Sayable = `SyntaxError: ${message.replace(/ \(\d+:\d+\)$/, "")}`;
    if (/'import' and 'export'/.test(message)) reason = msg("SyntaxError: leave out import and export");
    if (/^<(p|pre)>/m.test(source))
      reason = msg("SyntaxError: Markdown has changed this code. Put a blank line before <script>.");
    throw new CodeError(reason, loc?.line, owner);
  }
}

export class Syntax {
  #source: string;
  #program: Program;

  /** Throws a `CodeError`. A script that parses is complete, so it cannot break out of the function that wraps it. */
  constructor(source: string, owner?: string) {
    this.#source = source;
    this.#program = parsed(source, owner);
    // JavaScript would silently drop the first of two properties with the same name.
    const refuseRepeats = (node: AnyNode | undefined, reason: (name: string) => Message) => {
      const names = new Set<string>();
      for (const [name, { loc }] of namedValues(objectLiteral(node))) {
        if (names.has(name)) throw new CodeError(reason(name), loc?.start.line, owner);
        names.add(name);
      }
    };
    for (const definition of this.#definitions("weights")) {
      refuseRepeats(definition, (name) => msg("The weight {name} is written twice.", { name }));
    }
    refuseRepeats(this.#result("score"), (name) => msg("The term {name} is written twice.", { name }));
  }

  get lines(): number {
    return this.#program.loc?.end.line ?? 1;
  }

  /** Whether it has nothing but comments. */
  get isEmpty(): boolean {
    return this.#program.body.length === 0;
  }

  /** The names that its top level declares. */
  get variables(): string[] {
    return this.#program.body.flatMap((statement) => {
      if (statement.type === "VariableDeclaration") return statement.declarations.flatMap(({ id }) => namesIn(id));
      const isNamed = statement.type === "FunctionDeclaration" || statement.type === "ClassDeclaration";
      return isNamed ? statement.id.name : [];
    });
  }

  /** The line of a function's last statement, if that gives its result, or else its first line. */
  resultLine(name: string): number | undefined {
    return (this.#result(name) ?? this.#definitions(name).at(-1))?.loc?.start.line;
  }

  /** Where the value of each weight stands, if they are written as `weights = { name: value }`. */
  get weights(): Map<string, Span> {
    const written = this.#definitions("weights").flatMap((definition) => namedValues(objectLiteral(definition)));
    const spans = new Map<string, Span>();
    for (const [name, { shorthand, value }] of written) {
      // A spec cannot hold a name with these characters.
      if (!shorthand && /^[^,;=\s]+( [^,;=\s]+)*$/.test(name)) spans.set(name, { from: value.start, to: value.end });
    }
    return spans;
  }

  /**
   * The text, on the same lines, with a call of `callee` around the weights: where they are written out or, if they
   * never are, where they are first made. What is then computed from them is left alone.
   */
  withWeightsThrough(callee: string): string {
    const definitions = this.#definitions("weights").filter(({ type }) => type !== "FunctionDeclaration");
    const literals = definitions.filter(objectLiteral);
    const wrap = (text: string, { start, end }: AnyNode) =>
      `${text.slice(0, start)} ${callee}((${text.slice(start, end)}))${text.slice(end)}`;
    return (literals.length > 0 ? literals : definitions.slice(0, 1)).reduceRight(wrap, this.#source);
  }

  /** The expression that a function returns in its last statement. */
  #result(name: string): AnyNode | undefined {
    const definition = this.#definitions(name).at(-1);
    const body = definition && "params" in definition ? definition.body : undefined;
    if (body?.type !== "BlockStatement") return body;
    const last = body.body.at(-1);
    return last?.type === "ReturnStatement" ? (last.argument ?? last) : undefined;
  }

  /** Each value that the top level gives a name, in order. */
  #definitions(name: string): AnyNode[] {
    return this.#program.body.flatMap((statement): AnyNode[] => {
      if (statement.type === "FunctionDeclaration") return isName(statement.id, name) ? [statement] : [];
      if (statement.type === "VariableDeclaration") {
        return statement.declarations.flatMap(({ id, init }) => (init && isName(id, name) ? init : []));
      }
      const step = statement.type === "ExpressionStatement" ? statement.expression : undefined;
      return step?.type === "AssignmentExpression" && step.operator === "=" && isName(step.left, name)
        ? [step.right]
        : [];
    });
  }
}
