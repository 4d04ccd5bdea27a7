#!/usr/bin/env node
import { Command } from 'commander';
import { version } from '../platform/package-files.ts';

await new Command('assayer').version(version).parseAsync();
