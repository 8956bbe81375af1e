// rules/README.md, "Results and errors". A message names the input and never repeats its value.
export class RuleError extends Error {
  constructor(code, message) {
    super(message);
    this.name = "RuleError";
    this.code = code;
  }
}

export const invalid = (message) => new RuleError("invalid_input", message);
