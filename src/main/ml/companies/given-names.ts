// A given name shows that the word beside it is a surname, where a company has either as its short name.
import { setOf } from '../text/word-set';

const GIVEN_NAMES = setOf(
  `adam alan albert alex alexander allan allen amy andrew andy angela ann anna anne anthony arthur barbara barry ben benjamin
  bernard betty bill bob brian bruce carl carlos carol catherine charles charlie chris christine christopher clayton craig dan
  daniel dave david dennis dick don donald doug douglas ed edward elizabeth emily emma eric eugene francis frank fred frederick
  gary geoffrey george gerald gordon greg gregory hans harold harry helen henry howard hugh ian jack jacques james jamie jane
  janet jason jean jeff jeffrey jennifer jeremy jerome jerry jim jimmy joe john jonathan jose joseph juan julia karen karl kate
  keith ken kenneth kevin larry laura lawrence lee leonard linda lisa lloyd louis malcolm manuel margaret maria mark martin mary
  matt matthew michael michel mike nancy neil nicholas nick nigel norman patricia patrick paul peter phil philip pierre ralph
  ray raymond richard rick robert roger ron ronald roy russell sam samuel sarah scott sean simon stanley stephen steve steven
  susan ted thomas tim timothy tom tony victor vincent walter warren wayne william`,
);

/** Takes lower case. */
export const isGivenName = (word: string) => GIVEN_NAMES.has(word);
