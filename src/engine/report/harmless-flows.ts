// Flows that are true of the code and still harmless, by where they run or what was done to the value.
import { RUNTIME } from '../ir/templates.ts';
import { isSecondHand } from '../models/kinds.ts';
import { html } from '../taint/domains/html.ts';
import type { Flow } from '../taint/solve.ts';
import { hasFact, isDerived, STRUCTURE } from '../taint/treatment.ts';

function isHarmlessReply(flow: Flow): boolean {
  const { location, treatment } = flow.ref;
  // What a server fetches comes from another service, and not from its own users.
  if (flow.route || !(flow.sink.effect.model.inBrowser || flow.sink.fn.file.isTemplate)) return true;
  // A whole reply that is not parsed is a piece of the page.
  return !location.parent?.source && !(treatment.decoded & STRUCTURE);
}

export function isHarmless(flow: Flow): boolean {
  const { sink, ref } = flow;
  const kind = ref.location.source?.kind;
  if (kind === 'reply' && isHarmlessReply(flow)) return true;
  if (sink.spec.except && ref.location.source?.in === sink.spec.except && !ref.treatment.decoded) return true;
  const isStored = isSecondHand(kind);
  // Stored values that are escaped, though not for their place, are nearly always ids, flags and addresses that the
  // app made itself.
  if (isStored && sink.spec.kind === 'xss' && hasFact(ref.treatment, html, 'noTag')) return true;
  if (!sink.fn.file.isTemplate) return false;
  const output = sink.site?.states[0]?.path ?? '';
  const isEscaped = /\.(script|attribute|link)_output$/.test(output);
  if (isStored) return isEscaped;
  // A link that code has built from input starts with something else, as a rule.
  return output === `${RUNTIME}.link_output` && isDerived(ref.treatment);
}
