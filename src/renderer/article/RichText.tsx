import { ImageIcon } from 'lucide-react';
import { createElement, memo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { ARTICLE_ELEMENTS } from '../../shared/articles';
import { Button } from '../common/Button';
import { notifyFailure } from '../common/notices';
import { api, useCall } from '../common/service';

const ALLOWED = new Set<string>(ARTICLE_ELEMENTS);
const TABLE_PARTS = /^(table|thead|tbody|tr)$/;

/** Nothing is fetched until the analyst asks for it. */
function Picture({ article, url, alt }: { article: number; url: string; alt: string }) {
  const { t } = useTranslation();
  const [wanted, setWanted] = useState(false);
  const { data, isFetching } = useCall('picture', wanted ? { article, url } : null);
  if (data) return <img src={data} alt={alt} />;
  return (
    <Button icon={ImageIcon} isDisabled={isFetching} onPress={() => setWanted(true)}>
      {t('reader.loadPicture', { host: URL.canParse(url) ? new URL(url).host : '' })}
    </Button>
  );
}

/** Only known elements are rebuilt, with none of their attributes, so even unclean HTML would stay inert. */
function rebuild(node: Node, key: number, article: number): ReactNode {
  if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? node.nodeValue : null;
  const name = node.localName;
  if (name === 'img')
    return (
      <Picture key={key} article={article} url={node.getAttribute('src') ?? ''} alt={node.getAttribute('alt') ?? ''} />
    );
  if (name === 'br' || name === 'hr') return createElement(name, { key });
  const children = Array.from(TABLE_PARTS.test(name) ? node.children : node.childNodes, (child: Node, i) =>
    rebuild(child, i, article),
  );
  const url = name === 'a' && !node.querySelector('img') && node.getAttribute('href');
  if (url) {
    const open = (event: { preventDefault(): void }) => (
      event.preventDefault(),
      void api.openLink({ url }).catch(notifyFailure)
    );
    return (
      <a key={key} href="#" title={url} onClick={open}>
        {children}
      </a>
    );
  }
  const spans = node instanceof HTMLTableCellElement && { colSpan: node.colSpan, rowSpan: node.rowSpan };
  return createElement(
    /^h\d$/.test(name) ? 'h3' : ALLOWED.has(name) && name !== 'a' ? name : 'span',
    { key, ...spans },
    children,
  );
}

export const RichText = memo(({ html, article }: { html: string; article: number }) =>
  Array.from(new DOMParser().parseFromString(html, 'text/html').body.childNodes, (node, i) =>
    rebuild(node, i, article),
  ),
);
