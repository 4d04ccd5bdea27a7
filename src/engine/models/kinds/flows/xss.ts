import type { FlowKindInfo } from '../kind.ts';

export const xss: FlowKindInfo = {
  title: 'Cross-site scripting',
  cwe: 79,
  severity: 'Medium',
  description: "Input is written into HTML unescaped, so its sender can run script in a visitor's browser.",
  why: 'The script runs as part of your site. It can read what the visitor sees, and do whatever the visitor may do.',
  remediation: 'Escape the value for the place where it stands, or render it through a template that escapes.',
  sink: 'an HTML page',
  inputs: ['remote', 'browser', 'stored', 'reply'],
  text: 'html',
  example: {
    file: 'greet.php',
    bad: `
<?php
echo '<p>Hello ' . $_GET['name'] . '</p>';`,
    good: `
<?php
echo '<p>Hello ' . htmlspecialchars($_GET['name'], ENT_QUOTES) . '</p>';`,
  },
};
