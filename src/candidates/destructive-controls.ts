// What the labels of a page's links and buttons say of a route, so that no other source of inputs presses one that deletes.
import type { Endpoint, Input } from '../contract/surface.ts';
import { namesDestructiveField } from '../platform/route-names.ts';

/** A link, or a form with one of its buttons. */
export interface Control {
  destroys: boolean;
  /** The fields by which the app tells it from the route's other controls. */
  fields: Pick<Input, 'name' | 'examples'>[];
}

export class DestructiveControls {
  readonly #controls = new Map<Endpoint, Control[]>();

  note(endpoint: Endpoint, control: Control): void {
    const controls = this.#controls.get(endpoint) ?? [];
    controls.push(control);
    this.#controls.set(endpoint, controls);
    endpoint.destroys = endpoint.destroys !== false && control.destroys;
  }

  /** Takes from a route the fields, or the values of a shared field, that only its deleting controls send. */
  disarm(endpoint: Endpoint): void {
    // The gate refuses such a route whole, and its inputs are then listed as untested.
    if (endpoint.destroys) return;
    const sentBy = (destroys: boolean): Control['fields'] =>
      this.#controls.get(endpoint)?.flatMap((each) => (each.destroys === destroys ? each.fields : [])) ?? [];
    const [harmless, deleting] = [sentBy(false), sentBy(true)];
    endpoint.inputs = endpoint.inputs.flatMap((input) => {
      if (input.location === 'path') return input;
      if (namesDestructiveField(input.name)) return [];
      if (!deleting.some(({ name }) => name === input.name)) return input;
      const offered = harmless.filter(({ name }) => name === input.name);
      return offered.length > 0 ? { ...input, examples: [...new Set(offered.flatMap((each) => each.examples))] } : [];
    });
  }
}
