// The shapes of a password on a command line, written as one string or as a list of arguments.

/** A word, up to where the code fills something in. */
const BARE = String.raw`(?![$%{<#-])((?:(?![$#]?\{)[^\s"'\x60\\]){1,500})`;
/** A quote that an operator follows ends the code's own string, and opens no value. */
const QUOTED = String.raw`\\?["'](?![\s+.,;)\]$%{<#])((?:(?![$#]?\{)[^"'\x60\\\n]){1,500})\\?["']`;
const VALUE = `(?:${BARE}|${QUOTED})`;
const THEN = String.raw`(?:[ =] {0,9}|["'],\s{0,80}["'])`;
const START = String.raw`(?<![^\s"'\x60])`;

/** Programs whose one-letter option takes a password. In others it is a port, a path or a user. */
const SHORT_OPTIONS: [programs: string, option: string][] = [
  [String.raw`mysql\w*|mariadb[\w-]*|7z[ar]?|(?:un)?rar`, '-p'],
  [String.raw`sshpass|mongo\w*|cqlsh|login`, `-p${THEN}`],
  [String.raw`sqlcmd|bcp|(?:un)?zip|mosquitto_\w+|ipmitool`, `-P${THEN}?`],
  ['redis-cli', `-a${THEN}`],
  [String.raw`ldap\w+`, `-w${THEN}`],
];

/** In each, the one group that matched is the secret. `secretName` is a pattern for names such as `api_key`. */
export function commandShapes(secretName: string): RegExp[] {
  const headerValue = String.raw`: ?(?:(?:bearer|basic|token) )?(?!(?:bearer|basic|token)\b)${BARE}`;
  return [
    ...SHORT_OPTIONS.map(
      ([programs, option]) =>
        new RegExp(String.raw`${START}(?=${option})(?<=\b(?:${programs})\b[^\n|;]{0,300})${option}${VALUE}`, 'dg'),
    ),
    // With the program out of sight: after a user, or too odd for an option such as `-print0` or a port.
    new RegExp(String.raw`${START}-p(?<=[\s"']-u[^\n|;]{0,100})(?![\d:]+(?!\w))${VALUE}`, 'dg'),
    new RegExp(String.raw`${START}-p(?![a-z_-]*\d?(?![\w!@#*])|[\d:.]+(?!\w))${BARE}`, 'dg'),
    new RegExp(
      String.raw`${START}--?[\w.-]{0,40}?(?:${secretName}|(?:store|key)pass|pass(?:in|out))${THEN}${VALUE}`,
      'dgi',
    ),
    new RegExp(
      String.raw`${START}(?:-u|--(?:proxy-)?user|--auth)${THEN}?\\?["']?[^\s:"'\x60]{0,100}:(?!//)${BARE}`,
      'dgi',
    ),
    new RegExp(String.raw`["'][\w-]{0,40}?${secretName}${headerValue}`, 'dgi'),
    new RegExp(
      String.raw`${START}(?:-H|--header)${THEN}?\\?["']?[\w-]{0,40}?(?:key|auth|token|secret|cookie)[\w-]{0,20}${headerValue}`,
      'dgi',
    ),
  ];
}

/** `PGPASSWORD='…' psql`. Outside a string this would be an assignment in the code itself. */
export const VARIABLE_BEFORE_COMMAND = new RegExp(`(?:PASS|PASSWORD|PWD|SECRET|TOKEN|_KEY)=${VALUE}`, 'dg');
