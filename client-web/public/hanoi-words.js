// Words of Hanoi for the browser: the word lists and the setter. The rest is in hanoi-engine.js.

/** @import { Board, Move, Tier } from "./types/wire.js" */
/** @typedef {Extract<Board, { game: "words" }>} WordBoard */

/** The height of a tube, and so the length of a word. */
export const HEIGHT = 4;
const TUBES = 5;
const WORDS = 3;

/** The newest edition of the word list. */
export const EDITION = 2;

/**
 * Each tier's walk, and the band in which a drawn board's shortest route lies.
 * @type {Readonly<Record<Tier, { walk: number, min: number, max: number }>>}
 */
export const TIERS = {
  easy: { walk: 16, min: 5, max: 7 },
  medium: { walk: 28, min: 8, max: 10 },
  hard: { walk: 34, min: 11, max: 12 },
  expert: { walk: 40, min: 13, max: Infinity },
};

/** @typedef {{ common: string[], familiar?: string[], accepted: string[] }} Lists */

/** @type {Map<number, Lists & { winning: Set<string> }>} */
const lexicons = new Map();

/** @param {number} edition */
function lexicon(edition) {
  let found = lexicons.get(edition);
  if (!found) {
    const accepted = listed(edition, "common", "familiar", "accepted");
    if (!accepted[0])
      throw new Error(`There is no word list of edition ${edition} in this release.`);
    found = { common: listed(edition, "common"), accepted, winning: new Set(accepted) };
    if (edition > 1) found.familiar = listed(edition, "common", "familiar");
    lexicons.set(edition, found);
  }
  return found;
}

/** @param {number} edition @param {...string} lists */
function listed(edition, ...lists) {
  return PACKED.filter((row) => lists.includes(row[edition]))
    .flatMap(([packed]) => packed.trim().split(/\s+/))
    .flatMap((run) =>
      (run.match(/[a-z]{2}/g) ?? []).map((end) => run.slice(0, 2) + end.toUpperCase()),
    )
    .sort();
}

/**
 * The words that the setter draws from, those that a child knows (from edition 2 on), and those
 * that win. Each list is inside the next, in upper case and alphabetical order.
 * @returns {Lists}
 */
export function wordLists(edition = EDITION) {
  const { winning: _, ...lists } = lexicon(edition);
  return structuredClone(lists);
}

/**
 * For each tube, the accepted word that it holds, or null. A tower has no tubes.
 * @param {Board} board
 * @returns {(string | null)[]}
 */
export function tubeWords(board) {
  if (board.game !== "words") return [];
  const { winning } = lexicon(board.edition);
  return board.tubes.map((tube) => (winning.has(tube) ? tube : null));
}

/** @param {WordBoard} board */
export function isWordWin(board) {
  return tubeWords(board).filter(Boolean).length === WORDS;
}

/**
 * The board after a move that is known to be legal.
 * @param {WordBoard} board
 * @param {Move} move
 * @returns {WordBoard}
 */
export function moveTile(board, [from, to]) {
  const tubes = [...board.tubes];
  tubes[to] = tubes[from][0] + tubes[to];
  tubes[from] = tubes[from].slice(1);
  return { ...board, tubes };
}

/**
 * Draws three words and scrambles them by a walk. Par's route is the walk played backwards,
 * as far as the first won position.
 * @param {Tier} tier
 * @param {number} edition
 * @param {{ pick(count: number): number }} random
 * @returns {{ board: WordBoard, route: Move[], words: string[] }}
 */
export function deal(tier, edition, random) {
  const { common } = lexicon(edition);
  /** @type {Set<string>} */
  const words = new Set();
  while (words.size < WORDS) words.add(common[random.pick(common.length)]);

  /** @type {WordBoard} */
  let board = { game: "words", tubes: [...words, "", ""], edition };
  /** @type {Move[]} */
  let route = [];
  /** @type {Move | undefined} */
  let back;
  for (let walked = 0; walked < TIERS[tier].walk || route.length === 0; walked++) {
    const options = legalMoves(board).filter(([from, to]) => from !== back?.[0] || to !== back[1]);
    const move = options[random.pick(options.length)];
    board = moveTile(board, move);
    back = [move[1], move[0]];
    route = isWordWin(board) ? [] : [back, ...route];
  }
  return { board, route, words: [...words] };
}

/**
 * By rising `from`, then `to`.
 * @param {WordBoard} board
 */
function legalMoves({ tubes }) {
  /** @type {Move[]} */
  const moves = [];
  for (let from = 0; from < TUBES; from++) {
    for (let to = 0; to < TUBES; to++) {
      if (from !== to && tubes[from] && tubes[to].length < HEIGHT) moves.push([from, to]);
    }
  }
  return moves;
}

// A copy of the engine's lists, which a test writes. Each row has some words, where `ABlely` is ABLE
// and ABLY, and then the smallest list that holds them in each edition. They derive from SCOWL,
// Copyright 2000-2011 by Kevin Atkinson and others, whose notice and terms are in
// scowl-copyright.txt beside this file.
const PACKED = [
  [
    `
AAahhs ABasbaberi ACaieryl ADitos AEro AFro AGeehaiomaonro AHashhhsis AIntrt AKee
ALaearbaeegokyowpsts AMahboieiryl ANasdsilimisnaoata APis ARakbsghgsilumvoyl ASapci ATta AUldth AVos
AWnsolww AXelil AYahin AZan BAbabucheleshtncntospsrmsattwd BBqs BDay BElsmansrkthvsys BFfs BHel
BIbbceffgsneogosrlrorrseskttze BLagamatebehtsubud BObackdsgyhoislonkoloprargrkrtsktturxy
BRaeahaweeeiieioisitosrruhutuv BUbobshlhrmfndrbrkrlsk BYre
CAcackdediffgyinkylclslxmimoporkrlsateulvavyys CEcadiillsltpsrerortss CHadaiamawemeziaisoconouub
CIaogsllneonrest CLemos COcacoffhoirlelilymmmpmsnfnnnyrfrpshssthxaze CPus CRedeeitoconusyo CSch CTrl
CUkelmsk CWms CYmame DAalcedaffgshihlhskslsngrgtowgws DEcoesfoguilkeleltmemimynepsptrprvsivavsws
DHalow DIbsdoffnksststz DObsgegyhsitlsnangpapyrarpsashssstxyzy DRateeegeyow DUadcemantro DVds
DYadneno EBon EChtonus EDamdo EEekksry EFfsts EGadgy EIde ELan EMfs ENolowtsum EPeeos ERneshst
ESkyse ETasnaui EVal EWww EXon EYaserotrare FAdoffmsneqsrdrlroshuxvavevsys FEalermeresste
FIcocslalolsnornsc FLameyocus FOciinmorarb FRaeagapitoeowug FUfugsgumyze FYkerd
GAbygagembmpolrstsudurwdwp GEanezltnsnuogstum GHatee GIgampnkrotets GLameyiaimomug
GObobyereygojinkosrpthtovswk GPus GReeepigokomotrrum GUacanckiblarlvs GYreve
HAafardedjemhahsikjjkakulmmerlst HEhelimentrlrmrnstthwnya HIfilansstya HMmmmsph
HOarerhokekilalilmlolplsltmyngnsonratsyays HTml HUhsss HWan HYla IBid ICer IDemliyl IKaton ILeaexia
IMpi INitlytits IPadod ITsyty IWis IXia JAnenkrltova JEandifehuss JIffllnkvavy JOeyokssta JPeg
JUbabejukera KAdiedguifilinkakilimeminaonphtavayo KCal KEasckefekltnontpirfrnro KHat
KIbeefernanenonspsrkshstva KNaparopur KOanbobselhlisjilalophrarsto KPop KRis KUdodunash KYatle
LAickhkyngrirpsetivevs LEalchdsetgohrksnovays LIbschdolomannnonypo LObochfigylslzosrytathtiupur
LUcedoesffgelulznanenktzvsxe LWei LYse MAchckcsgegigshikikolmmsnaninxrarcrlunxiyazy
MEchdsedmsnerctathze MHos MIcsdidsloltnsrkryscsesoze MOaiascsiljokelalslyocpyrartshtotsuewnxa MPeg
MUmpmungnionresotszz MVps MWah NAandaffifnonsospard NEapbsemepgsrfssttviwb NIdefflspasite
NObsckdigsilirlomamsobritswt NPcs NUffgs OAkystty OBisvivs OChe ODeayl OGee OHhh OIks OKasey
OLdedsdyedesidiola OMerni OOfshsohzy OPahedespops ORdoeofegsletsyxzo OSes OTicto OUdszo OWie OYerez
PAancylplyrardrprrseshua PDfs PEaganbadienkelfngrerfrirprv PFft PHatisizosys
PIcecodeetkalilslyonrnshsoxy PLebed POcogylymemsngnsodosufwsxy PRacatauemezoaobocog PSiaidis
PUcacedsjalalelilsngritz PYasro QAdi QOph QUagaialinod RAdsffgigujakikulendnitathwr
REckcsdddeftgogsktmspoppshtets RHos RIalelmytzvezz ROcsflospytatitlueupux RPgs RSvp RUckddth RYases
SAaginrdtitswn SCopuput SEchelnensptrashtatt SHawayeaerewhhivmoul SIbskakeldmampnh SKasategepolua
SLub SMewol SNog SObacajukelalimaneokrarbrirnukusya SPaeivue STanatetoaoborye SUdddoernnrardssvs
SWizot SYcene TAbucechdaelhrinkalalinanhparnshssuswsxa TEdsffgulelsrath THaiarew TIgskekipirotizz
TOckdyeaffftlalelupepiporcrirorrrysh TRadefeseteyowug TSks TUfaffismspsts TWas TZar UBer UDon UFos
UGgshsli UHhh UKes UMmmmsph UNis UPasdo URghlsus USbs UTes UVea VAcsdagiilirngrarssatuxx VEeslanart
VIdedsernanopsretave VOesls WAinmestwszz WEebenkalprtta WHapinooopup WInyte WOadahldmpnkopotrt
WYndrm XBox XMas XRay YAckdallngrewpys YEanchetggld YInspe YLem YObsghlompnirkyo YUancamsrtzu YWis
ZAgsrf ZEes ZIgsneti ZOnkonrbuk ZZzs
`,
    "",
    "accepted",
  ],
  [
    `
ABedetlyut ACme ADze AEonry AGarogue AHem AIdels ALbsesgamsoetoum AMidok ANalewkhontetius APedexse
AResiaidty AShyps ATop AUks AVeridow AWedeslsry AXon AYes BAasdelknenirbrdrfstte BEauckrgrmvy
BIdeerlelk BLoc BOasdelalellngobonorpsshzo BRadasayig BUmsngntrgrrrssststt BYes CAdslkmsskws CEde
CHicit CLadefewodopoy COaxbsckdadsediflsnkosotrmteupwl CRagapawudux CUdsedllrdrsrtspss CYst CZar
DAdoislemnnkub DEanbsftllwy DIckkellnsntrk DOcserffltperkrmrytethur DRamayubys DUbsdsesnsospe DYer
EAve EBbs ECru EDdy EKedes ELkslsms EMiros EOns ERgsrs ESpy EVes EWer EXecespo FAdsinrtunze
FEdsndnsstta FIateffenk FLabakanaxayitoeubueux FObsgypsrdrexy FRatay FUnkrltz
GAbsdsffitlllsmyperbshwkys GEedesld GIbeldltnsrdrtst GLeniboboput GNus GOadbsonreut GRadog GUff
GYbero HAftkelenkrkrtspthwsys HEedftllmpmsws HIckedesltmsnd HObobsckdsedesnevews HUedesmpsk HYpo
IAmb IBexis IDesly ILksls IMamps IOnsta IRks ISms JAgsmbpeys JEezll JIbebsltnnve JOckhnshwl JUgstets
KEelgsnsto KHan KIlnnkth KNob KOok LAcydemamemsnkthtsudze LEaseresisvywd LIefeneultmnmyrarete
LOambebscicodegeinllonpepsrnut LUaubegsllst LYre MAdsimltrsrtttws MEadekgsldsatewlws
MIcaenfflsnxrete MKay MOllltnootrnte MUffllrkseskss MYna NAbspercrkryveys NIbsghps NOelesshusva
NUbsdeke OAfs OBit ODes OFfs OGle OHms OKra OLeo ONyx ORcsgy OUstts OVum PAllngpsrerstewl
PEalatcsedesntonpsrmrtsows PIcaedkempth POckkylsmpneohoprernshsy PRigimofow PSst PUkeparlss PWns
PYre QUayidip RAcygapeptspzezz REamfsps RHea RIckfefflellmendte ROanesilmpodteve
RUbeedesffmpmsntseskts SAcsgonspssste SCadatowudum SEarcsermirerfxy SHadagahamesimodun
SIcsloltmsrerstu SKew SLagatawewoeogueur SMut SNitotub SOdslspstsws SParatayecry STow SUcketmpps
SWab TActdslcmpmsngrerorprsrttsut TEakatedemmprn THru TIcsffnengts TOgsilkemsngnyrsrtteut TRigoy
TSar TUnssh TWeeit TYkero ULna UMps UReaicns VAlempnepets VEaleperldto VIaledesolseva VOle
WAckdidsftiflenere WEalaneresftirltndns WHeteyiritys WIckkilelynoryst WOesos WRit WUss YAwlws
YEasnspsstws YIps YOgikereuswl YUksleps ZEalbudsta ZIng
`,
    "accepted",
    "accepted",
  ],
  [
    `
ABle ACidts ADds AGedes AIms ALaslyso ARcheamsmyts ASks ATom AUnt AWay AXesis
BAbyckgskellndngnknsrerkrsseshssth BEamanaratdsefenerllltndntsttats BIasdsllndrdtets BLewobowue
BOatbsdygsilldltmbndneokomotrernssthwlys BRed BUckgslblkllmprnryshstsyys BYte
CAgekelllmmempnspsrdrersseshsttsve CEllnt CHapatewipop CIty CLipogubue
COalatdeinldmeokolpepyrernstsywszy CRewop CUbeltpsretets DAftmprerkshtatewnys
DEadafalarbtckedepfynysk DIalceedesetgsnerertscshskve DOesgsneomorsetswn DRagawewipopum
DUalckllmpstty EAchrnrssestsyts ECho EDgeit EGgs ELse EMit ENdsvy EPic EVeneril EXamit EYes
FAcectilirkellmensrermstte FEaratedelesetlllt FIlelllmndnerermshtsve FLagatawewipow
FOamldlkndntodolotrkrmulur FReeogom FUelllmendsess GAinmengpsspteve GEarnets GIftrlve GLadowue
GOalatdsesldlfneodwn GRabayeweyidimipow GUlfnstsys HAckilirlfllltndngrdrmshtetsvezy
HEadaparatelldlprdrero HIdeghllntrets HOldlelymeokpernstur HUgengntrt ICon IDeale INchfoto IRon ITem
JAckilmszz JEst JObsinke JUmpnkryst KEenepptys KIckdsllndngssts KNeeewow
LAbsckdyidkempndnerksttewnwsyszy LEadafakanapftgsndnsntssts LIedesfeftkembnenkonpsspstve
LOadanckgogsngokoprdsesssttsudve LUckmpngrk MAdeilinkelenypsrkskssteze MEalanatetltndnuress
MIceldlelkllndnentssst MOanckdeldleodonrestve MUchckgsst MYth NAilme NEaratckedsttswsxt NIceckne
NOneonrmseteun NUmbnsts OBey ODds OMit ONceeslyto OPen OUrs OVer OWedesns
PAceckdsgeidinirlentrkrtssstthys PEakerns PIckgslellnknsntpety PLanayeaotugus
POemetkelellolorpepsrkrtsestur PRay PUlllpmpnsreshtstt QUitiz RAceckgeidilinngnkntreshtetsve
REadalarlyntst RIcechdengotpssesk ROadckdelellofomotpesews RUdeinlengnssh
SAckfegaidilkeleltmendnengnkveys SCan SEalatedekemeneslfllndntts SHedipoeopotowut
SIckdeghgnngnknstetsze SKinip SLidimipotow SMug SNagow SOapckftilldlelomengnsonrertulup SPaninitot
STarayemepiropun SUchedesitmsngnkre SWamapimum TAbsckilkelelkllmenkpeskxi TEamarllndnsrmstxt
THanatemeneyinisus TIckdyedeslellmensnypsre TOadesldllnensokolpsrernssurwnys TRapayeeekipue TUbenern
TWin TYpere UGly UNdoit UPon URge USederes VAinnsryst VEinrbry VIewle VOidte
WAdegeitkelkllntrdrmrnrprsryshveys WEakarekllntrestts WHatenom WIdefeldllndnengnspereseshth
WOkelfodrdrerkrmrn WRapen YArdwn YEarti YOur ZEro ZOneom
`,
    "common",
    "common",
  ],
  [
    `
ACedeshehynere AFar AHoy AIrsry AJar AMenmops ANts APesps AQua ARcsks AUrato AXedle
BAbeilitldlelmrnsktswlys BEadakepesetgs BIbskens BLabahedipogotur BOarnyosws BRaganatewimow
BUdsffnknsoyrpzz CAbslfneperprt CHefinowugum CLamanapawayot COgsillaltmambnensoppsrdrktsve
CRabamibow CUbsesffrbrl DAbsdsmemsrnrtze DEerlimonsnt DImemsngpsva DOckdollmeveze DRab
DUctdeeletkenengnksk DYedes EArl EDgy EEls EMus ERas ETch EUro EWes EYed FAdengtswn FErnud
FIbsgsnsrsstzz FLapeaedeeexogop FOalesgsilrtwl FRet FUrsryzz GAgslaleze GEeklsmsntrm GIgsll GLeeum
GNataw GOngofoprysh GRaminitub GUlllpmsnkrushst GYms HAgslomsrerpulwkze HEalckirlmnsrbrs HIkepsssve
HOaxgsnkodofopotpssewl HUbsffgslalkllmsnkrlshts HYmnpe ICedesky IDol IFfy INkskyns IRis ISle ITch
JAbsdersws JEeperts JIgsnx JOgslttsys JUdo KAle KElprb KIlolttewi KNitot LAcedsgsirmbpsrdshssva LEek
LIarceckdslymemompnt LOafftneomotrews LUreshte LYnx MAceidllmanereshstthtsulyo MEmemoowsh
MIkemeninktt MOatbsdsmsnkorospepsssthws MUlemsshtett NAgspsvy NEonrdwt NIts NOdsokpesy OAksrsthts
OBoe ODor OGre OIlslynk OKay OMen OOpsze OPal ORbses OUch OValen OWls OXen PActillmlsnenspatsvewnws
PEarasckekelepgsltrkstts PIeresnengpstats PLodopowum POdslondnytsut PRamepeyodomopos
PUbsckffgsmanknypsrr QUad RAftgskempmspsys REapdodsedefekelinvs RIbsftgsmsnkpe ROamarbebsdsoksyts
RUbsbygsnest SAgegsrishws SCabamar SEamasepwnws SHinoo SIftlkllps SKidimisit SLabamapayeditobopugum
SMog SNapipobug SOakarbsdafaoturwn SPamasewudun STabagewubud SUbsdslkmonsrf SWaganatayig SYnc
TAcogsnsps TEalasenesnt THawudug TIdeerltnt TOedfugambottsws TRamimioodot TUbabsckftgsnarfsktu
TWigos TYpo VAse VEilntstts VIbenesa VOltws WAgsilndrtspttvyxy WEbsedepldpt WHamewipizoa
WIgsltmpnkspts WOksmbofolvews YAksmsnkpsrn YEahlllp YOgalk YUck ZAnyps ZEst ZIncpsts ZOos
`,
    "accepted",
    "familiar",
  ],
  [
    `
AIds AKin BAud BOut CAnt CHar CIte COke DEem DOlens DRug DUfflymb EGos ERgo JErk LAin LEst MAns NOde
NUll ONus OPtsus ORal PLoy PUnt REnd RIds ROut SAki SEct SIne SPedur THeeou TOme UNto VEnd VIce WEds
WHim WIve WOnt
`,
    "common",
    "accepted",
  ],
  [
    `
ARse CLit CUms FUck PIss SHit TUrd
`,
    "accepted",
    "",
  ],
  [
    `
BOts CArb CYan DIno DOjo GIfs GRan KArt MEga NAna ORca PHew PIcs POgo TEch VLog WHee WIfi
`,
    "",
    "familiar",
  ],
  [
    `
CAfe
`,
    "",
    "common",
  ],
];
