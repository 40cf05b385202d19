import { LoaderCircle } from 'lucide-react';
import { type ComponentProps, type ReactNode, useRef, useState } from 'react';
import { attempt } from '../shell/interface';
import { Button } from '../../viewer/controls/button';

interface Props extends ComponentProps<typeof Button> {
  inputLabel: string;
  folder?: boolean;
  multiple?: boolean;
  /** Whatever it throws is shown as a notice. */
  onFiles: (files: File[]) => unknown;
}

export function FileButton({ inputLabel, folder, multiple, onFiles, ...button }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  const [opening, setOpening] = useState(0);
  const open = async (files: File[]): Promise<void> => {
    setOpening((count) => count + 1);
    await attempt(() => onFiles(files));
    setOpening((count) => count - 1);
  };
  return (
    <>
      <Button
        {...button}
        {...(opening > 0 && { icon: LoaderCircle, 'aria-busy': true })}
        onPress={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        hidden
        multiple={multiple}
        aria-label={inputLabel}
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          if (files.length > 0) void open(files);
          // Otherwise the same file could not be chosen twice.
          target.value = '';
        }}
      />
    </>
  );
}
