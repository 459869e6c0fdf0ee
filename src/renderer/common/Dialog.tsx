import type { ReactNode } from 'react';
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from 'react-aria-components';

interface Props {
  title: string;
  children: ReactNode;
  actions: ReactNode;
  /** `with-keys` leaves the triage keys working inside it. */
  size?: 'wide' | 'wide with-keys';
  onClose: () => void;
}

export const Dialog = ({ title, children, actions, size, onClose }: Props) => (
  <ModalOverlay className="overlay" isOpen isDismissable onOpenChange={onClose}>
    <Modal className={`modal ${size ?? ''}`}>
      <AriaDialog>
        <Heading slot="title">{title}</Heading>
        {children}
        <footer>{actions}</footer>
      </AriaDialog>
    </Modal>
  </ModalOverlay>
);
