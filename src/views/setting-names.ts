export const SETTING_NAMES = {
  seed: 'Seed',
  temperature: 'Temperature',
  bandwidth: 'Bandwidth',
  budget: 'Budget',
  maxSteps: 'Most steps',
  arithmeticCheck: 'Arithmetic check',
};
