import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  icon: LucideIcon;
  title: string;
  text?: string;
  children?: ReactNode;
}

export const EmptyState = ({ icon: Icon, title, text, children }: Props) => (
  <div className="empty-state">
    <Icon size={28} strokeWidth={1.5} aria-hidden />
    <h2>{title}</h2>
    {text && <p>{text}</p>}
    {children}
  </div>
);
