// Serves the rules on standard input and output (rules/conventions.md, "The lines").
import { once } from "node:events";
import { serve } from "./serve.mjs";
import { RuleError, invalid } from "./shared/errors.mjs";
import { isObject } from "./shared/input.mjs";

const MAX_LINE_BYTES = 67_108_864;
const LINE_FEED = 0x0a;
const utf8 = new TextDecoder("utf-8", { fatal: true }); // It also drops a byte order mark.

/** Each line's bytes, or null for a line over the limit. Node's readline would hide bad UTF-8 and cut at CR. */
async function* linesOf(stream) {
  let parts = [];
  let size = 0;
  const add = (part) => {
    size += part.length;
    if (size <= MAX_LINE_BYTES) parts.push(part);
  };
  const take = () => {
    const line = size <= MAX_LINE_BYTES ? Buffer.concat(parts) : null;
    [parts, size] = [[], 0];
    return line;
  };
  for await (let chunk of stream) {
    for (let at; (at = chunk.indexOf(LINE_FEED)) >= 0; chunk = chunk.subarray(at + 1)) {
      add(chunk.subarray(0, at));
      yield take();
    }
    add(chunk);
  }
  if (size > 0) yield take();
}

/** The request on a line, or null if the line is blank. */
function readRequest(line) {
  if (line === null) throw new RuleError("too_large", `a line has over ${MAX_LINE_BYTES} bytes`);
  let request;
  try {
    const text = utf8.decode(line);
    if (/^[ \t-\r]*$/.test(text)) return null;
    request = JSON.parse(text);
  } catch {
    throw invalid("a line must be JSON in UTF-8");
  }
  if (!isObject(request)) throw invalid("a request must be an object");
  return request;
}

function answerTo(line) {
  let request;
  try {
    request = readRequest(line);
    return request && { id: request.id, output: serve(request.rule, request.input) };
  } catch (error) {
    const expected = error instanceof RuleError;
    if (!expected) console.error(error);
    const { code, message } = expected ? error : { code: "internal_error", message: "the rule failed" };
    return { id: request?.id, error: { code, message } };
  }
}

for await (const line of linesOf(process.stdin)) {
  const answer = answerTo(line);
  if (answer && !process.stdout.write(`${JSON.stringify(answer)}\n`)) await once(process.stdout, "drain");
}
