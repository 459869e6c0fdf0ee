import { useTranslation } from 'react-i18next';
import type { Briefing } from '../../shared/reports';
import { languageOf, percent } from '../common/format';

export function Preview({ briefing: { language, title, summary, chart, groups, noteLabel } }: { briefing: Briefing }) {
  const { t } = useTranslation();
  const most = chart.bars[0]?.stories ?? 1;
  return (
    <div className="paper" lang={language === 'zh' ? 'zh-CN' : 'en'}>
      <h2>{title}</h2>
      <p className="hint">{summary}</p>
      {chart.bars.length > 0 && (
        <figure>
          <figcaption>
            <b>{chart.title}</b>
            {chart.legend?.map((name, i) => (
              <span key={name} className="hint">
                <i className={i ? 'key against' : 'key'} /> {name}
              </span>
            ))}
          </figcaption>
          <dl className="bars">
            {chart.bars.map(({ name, stories, suggested }) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <i style={{ width: percent((0.9 * (stories - suggested)) / most) }} />
                  <i className="against" style={{ width: percent((0.9 * suggested) / most) }} />
                  {stories}
                </dd>
              </div>
            ))}
          </dl>
        </figure>
      )}
      {groups.map(({ name, stories, entries }) => (
        <section key={name}>
          {name && (
            <h3>
              {name} <span className="hint">{stories}</span>
            </h3>
          )}
          {entries.map(({ title: headline, byline, excerpt, note, tags }, i) => (
            <div key={i} className="entry" lang={languageOf(headline)}>
              <b>{headline}</b>
              <p className="hint">
                {byline}
                {tags.map(({ text, suggested }) => (
                  <span key={text} className={suggested ? 'chip suggested' : 'chip confirmed'}>
                    {text}
                  </span>
                ))}
              </p>
              {excerpt && <p>{excerpt}</p>}
              {note && (
                <p className="analyst-note">
                  <b>{noteLabel}</b>
                  {note}
                </p>
              )}
            </div>
          ))}
          {entries.length < stories && <p className="hint">{t('reports.cut')}</p>}
        </section>
      ))}
    </div>
  );
}
