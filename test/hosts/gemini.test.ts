import { geminiDriver } from './support/gemini.ts';
import { defineHostSuite } from './support/host-suite.ts';

defineHostSuite('gemini', geminiDriver);
