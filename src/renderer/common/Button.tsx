import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button as AriaButton, type ButtonProps } from 'react-aria-components';

interface Props extends Omit<ButtonProps, 'children' | 'className'> {
  variant?: 'primary' | 'danger' | 'plain' | 'quiet';
  icon?: LucideIcon;
  children?: ReactNode;
}

export const Button = ({ variant = 'plain', icon: Icon, children, ...props }: Props) => (
  <AriaButton {...props} className={`button ${variant}${children ? '' : ' icon-only'}`}>
    {Icon && <Icon size={15} aria-hidden />}
    {children}
  </AriaButton>
);
