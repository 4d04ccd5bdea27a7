// What a template's front end and the stages after it agree on.

/** The library that templates print through. Its model is `models/template/runtime`. */
export const RUNTIME = '__template';
/** The name of the function that renders a whole template from its data, parameter 0. */
export const TEMPLATE_ENTRY = 'template';
/** That parameter's name, which no code can spell. */
export const TEMPLATE_DATA = '<data>';
/** Starts the name of a macro's function, and joins it to its file's name. */
export const MACRO = '#';
