import type { ComponentProps } from 'react';
import { Header, Menu, MenuItem, MenuSection, MenuTrigger, Popover } from 'react-aria-components';
import { Button } from './Button';

interface Props extends ComponentProps<typeof Button> {
  heading?: string;
  items: [label: string, run: () => void][];
}

export function MenuButton({ heading, items, ...button }: Props) {
  const entries = items.map(([label, run]) => (
    <MenuItem key={label} onAction={run}>
      {label}
    </MenuItem>
  ));
  return (
    <MenuTrigger>
      <Button {...button} />
      <Popover className="popover" placement="bottom end">
        <Menu>
          {heading ? (
            <MenuSection>
              <Header>{heading}</Header>
              {entries}
            </MenuSection>
          ) : (
            entries
          )}
        </Menu>
      </Popover>
    </MenuTrigger>
  );
}
