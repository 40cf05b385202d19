import { z } from 'zod';
import { create } from 'zustand';
import { type CatalogueModel, DEFAULT_MODEL, findModel } from '../engine/catalogue';
import { DEFAULT_SETTINGS, searchSettingsSchema, type SearchSettings } from '../run/run';

const KEY = 'stepscope-preferences';

export const DEFAULT_SIDES: SearchSettings[] = [
  { ...DEFAULT_SETTINGS, method: 'cot' },
  { ...DEFAULT_SETTINGS, method: 'hgs' },
];

/** A stored value that no longer fits falls back by itself, and leaves the others. */
const schema = z.object({
  model: z.string().catch(DEFAULT_MODEL.id),
  sides: z.array(searchSettingsSchema).length(2).catch(DEFAULT_SIDES),
  aggregation: z.enum(['product', 'minimum', 'last', 'mean']).catch('product'),
  tourSeen: z.boolean().catch(false),
});

function stored(): z.infer<typeof schema> {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    return schema.parse({});
  }
}

export const usePreferences = create(stored);

usePreferences.subscribe((preferences) => {
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Without storage, preferences last until the page closes.
  }
});

export function chosenModel({ model } = usePreferences.getState()): CatalogueModel {
  return findModel(model) ?? DEFAULT_MODEL;
}

export function changeSide(side: number, change: Partial<SearchSettings>): void {
  usePreferences.setState(({ sides }) => ({ sides: sides.with(side, { ...sides[side], ...change }) }));
}
