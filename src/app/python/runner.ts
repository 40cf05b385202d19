import { PythonRunner } from '../../tasks/code/runner';

/** Nothing of Python is fetched until a program is run. */
export const python = new PythonRunner(async () => (await import('./frame')).startFrame());
