import type { ReactNode } from 'react';
import { STEPS_SETTING, type Writing, writingSchema } from '../../tasks/writing';
import { Field } from '../controls/field';
import { SettingField } from '../controls/setting-field';
import { usePreferences } from '../storage/preferences';

/** The generator's prompt and step rule. */
export function WritingFields(): ReactNode {
  const writing = usePreferences((state) => state.writing);
  const change = (changed: Partial<Record<keyof Writing, unknown>>): void =>
    void usePreferences.setState({ writing: writingSchema.parse({ ...writing, ...changed }) });
  const own = [writing.prompt?.trim() && 'your own prompt', writing.steps && `a step is a ${writing.steps}`];
  return (
    <details className="writing-fields">
      <summary>Prompt and steps, for maths: {own.filter(Boolean).join(', and ') || 'the defaults'}</summary>
      <div className="field-group">
        <Field label={STEPS_SETTING.label}>
          {(attributes) => (
            <SettingField
              {...attributes}
              setting={STEPS_SETTING}
              value={writing.steps}
              onValue={(steps) => change({ steps })}
            />
          )}
        </Field>
        <Field
          label="Prompt"
          hint="Write {problem} where the problem goes. Without that, this is a system message."
        >
          {(attributes) => (
            <textarea
              {...attributes}
              rows={3}
              placeholder="Stepscope’s own, with two worked examples"
              value={writing.prompt ?? ''}
              onChange={({ target }) => change({ prompt: target.value || undefined })}
            />
          )}
        </Field>
      </div>
    </details>
  );
}
