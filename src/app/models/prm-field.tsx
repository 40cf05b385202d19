import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { backboneOf, readOwnHeadId } from '../../models/catalogue';
import { headKind } from '../../models/heads/kind';
import { JUDGE_KINDS, kindOffering } from '../../models/kinds';
import { prmName } from '../../models/names';
import { publishedKind } from '../../models/published/kind';
import { Field } from '../controls/field';
import { FileButton } from '../controls/file-button';
import { useLoaded } from '../controls/use-loaded';
import { storedHeads } from '../storage/heads';
import { usePreferences } from '../storage/preferences';
import { choosePrmFolder, useChoice } from './choice';
import { HubTokenField } from './hub-token-field';
import { KindFields, Offers } from './kind-fields';
import { AUTOMATIC, chooseSetup, type Setup } from './setup';

const OTHER = 'other';

export function PrmField({ setup }: { setup: Setup }): ReactNode {
  const [choice, hardware] = useChoice();
  const isListed = (id: string): boolean => Boolean(backboneOf(id) ?? kindOffering(JUDGE_KINDS, id));
  const kind = kindOffering(JUDGE_KINDS, setup.prm);
  const [isOther, setIsOther] = useState(!isListed(setup.prm));
  const stored = useLoaded(storedHeads)?.map(({ id }) => id) ?? [];
  const own = [...new Set([...stored, choice.prm])].filter((id) => readOwnHeadId(id)?.role === 'head');

  return (
    <>
      <Field label="PRM" hint={kind?.hint ?? describePrm(setup)}>
        {(attributes) => (
          <select
            {...attributes}
            value={isOther ? OTHER : isListed(choice.prm) ? choice.prm : AUTOMATIC}
            onChange={({ target }) => {
              setIsOther(target.value === OTHER);
              usePreferences.setState({ prm: target.value === OTHER ? '' : target.value });
            }}
          >
            <option value={AUTOMATIC}>
              Automatic: {prmName(chooseSetup({ ...choice, prm: AUTOMATIC }, hardware).prm)}
            </option>
            <Offers kind={headKind} />
            {own.length > 0 && (
              <optgroup label="Your heads">
                {own.map((id) => (
                  <option key={id} value={id}>
                    {prmName(id)}
                  </option>
                ))}
              </optgroup>
            )}
            {JUDGE_KINDS.filter((other) => other !== headKind).map((other) => (
              <Offers key={other.id} kind={other}>
                {other === publishedKind && <option value={OTHER}>Another, by Hub id or folder</option>}
              </Offers>
            ))}
          </select>
        )}
      </Field>
      <KindFields kind={kind} />
      {isOther && (
        <div className="field-group">
          <Field
            label="Hub id"
            hint={
              setup.prm === choice.prm
                ? 'A Skywork value head or a TRL token classifier. Add #blank-line if it parts steps that way.'
                : `Give owner/name. Until then, the ${prmName(setup.prm)} is used.`
            }
          >
            {(attributes) => (
              <div className="row">
                <input
                  {...attributes}
                  placeholder="owner/name"
                  value={choice.prm}
                  onChange={({ target }) => usePreferences.setState({ prm: target.value.trim() })}
                />
                <FileButton icon={FolderOpen} inputLabel="PRM folder" folder onFiles={choosePrmFolder}>
                  Folder
                </FileButton>
              </div>
            )}
          </Field>
          <HubTokenField />
        </div>
      )}
    </>
  );
}

function describePrm({ prm }: Setup): string {
  if (!backboneOf(prm))
    return 'Its own licence applies. Steps below 0.50 are rejected; that threshold is not tuned.';
  if (readOwnHeadId(prm))
    return 'A head that you trained or loaded. It runs in the page, not on the native engine.';
  return 'A small network that scores each step. It is less reliable on steps unlike those that it learned from.';
}
