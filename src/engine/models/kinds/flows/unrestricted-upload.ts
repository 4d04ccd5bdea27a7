import type { FlowKindInfo } from '../kind.ts';

export const unrestrictedUpload: FlowKindInfo = {
  title: 'Unrestricted upload',
  cwe: 434,
  severity: 'High',
  description: "An upload keeps its sender's file name, so it can be a script or page that the server then serves.",
  why: 'A web server decides by the extension what to do with a file. It runs `shell.php`, and it serves `page.html` with its scripts as part of your site.',
  remediation: 'Choose the name on the server and take the extension from a fixed list.',
  sink: 'the name under which an upload is saved',
  inputs: ['remote'],
  text: { needs: ['.'] },
  example: {
    file: 'upload.php',
    bad: `
<?php
$name = basename($_FILES['photo']['name']);
move_uploaded_file($_FILES['photo']['tmp_name'], "uploads/$name");`,
    good: `
<?php
$name = bin2hex(random_bytes(16)) . '.jpg';
move_uploaded_file($_FILES['photo']['tmp_name'], "uploads/$name");`,
  },
};
