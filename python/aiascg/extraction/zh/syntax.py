"""Chinese sentences: modals, subjects, conditions, deadlines and amounts."""

from aiascg.extraction.grammar import NOTHING, Syntax, one_of
from aiascg.extraction.zh.vagueness import ROUGH_TIME, UNFIXED_TIME, VAGUE_SUM, VAGUE_TIME
from aiascg.extraction.zh.words import ADVERBS, ANY_PARTY, IN, PAY, ROLE, START, VERB
from aiascg.model.patterns import pattern

_MODAL = (
    r"(?P<exempt>无须|无需|毋须|不必|不需要?|不再?(?:承担|负担|负有?)|免于|不予|不享有|没有义务|无义务)"
    r"|(?P<prohibition>不得(?!不)|禁止|严禁|切勿|没有权利?|不准|不允许|不应(?:当|该)?|不可以?"
    r"(?![抗预避分撤克归])|无权|(?:承诺|保证|同意)(?:不(?![可低少高超存含侵])|(?=在[^,;]{1,10}[内间]不))"
    r"|不能(?=擅自|将|以|私自|随意|转))"
    r"|(?P<permission>(?<![所享拥])有权(?![利属机部人限])"
    r"|享有(?=[^,;。]{2,14}(?<!所有|识产|著作|使用)权(?:[,;。]|$))|可以"
    r"|(?<![许认不宁])(?<!后方)可(?![能靠行见用抗供预控疑持视得]))"
    r"|(?P<obligation>应当|应该|(?<![供相对响适反效答感顺])应"
    r"(?![付收缴纳得有尽急用诉聘](?![清给还足取快量于]))|必须|(?<!必)须(?!知)"
    r"|(?<![所供军按急必无])需要?(?![求方的量双]|要?(?:变更|调整|续|解除|取消)[^;。]*[时的],)"
    r"|(?<=P)要(?![求素点害约么])|有义务|有责任|负有|(?<!专人)负责(?![人任的])|"
    r"(?<=[P方])(?:承诺|保证)(?![金书函人期其])(?!.{0,12}[应不]))"
)
_OPENER = r"(?:则|但是?|且|并且?|而|同时|否则|其中|另外|此外|\([\w]+\))?"
_IF = r"(?:如果|如若|如(?![下实数期约])|若(?!干)|倘若?|假如|一旦|凡|只要)"
_PAID_FOR = rf"(?:{PAY}|承担|赔偿)"
_DONE = rf"(?:{_PAID_FOR}|负担|解决|处理|安排|计收|加收|交付|交货|发货|提供|提交|开具|办理|完成|通知)"
_BY = r"[TDY]之?[内前]"
_WHEN = rf"(?:(?:最迟|最晚)?(?:在|于|自|从|(?:不得?|最)[迟晚]于)|{START}|(?<=[应须当权可需]))"
_EVENT = rf"(?P<a>{IN}*?)"

SYNTAX = Syntax(
    spaced=False,
    sentence_end=pattern(r"[。!?]\n[^”)]"),
    abbreviation=NOTHING,
    modal=pattern(_MODAL),
    modal_prefix=pattern(rf"{ADVERBS}|[方人但且]"),
    modal_suffix=pattern(r"|[于在按向将以自对由与为及予从就凭依随视另先再对每立提].?|付清?|[交付还退赔]"),
    bare_duty=pattern(
        rf"(?:由(?P<s>P|{ANY_PARTY})(?:自行|全部|全额|共同|各自?|友好|协商)*"
        rf"|{START}{_OPENER}(?:(?P<t>P|{ANY_PARTY})(?!的){ADVERBS}"
        rf"|(?!{IN}*由(?:P|{ANY_PARTY}))(?=[按每向]|前T|自{IN}*起按|{IN}*{_BY})))(?!每[逾迟延][^,;RM]*,)"
        rf"(?P<act>(?:{IN}*{_BY}(?:,(?!{_OPENER}(?:P|{ANY_PARTY})))?{IN}*?(?:{_DONE}|{VERB})"
        rf"|(?(s)|(?(t)|(?={IN}*(?:向P|[RM]))))(?:(?:[在于自向按将以每]|一次性|前T){IN}*?)?{_DONE}"
        # With a party as its subject and a deadline or a recipient, any verb will do.
        rf"|(?(t)(?:{IN}*{_BY}|向P|{IN}*每个?(?:周|月|季度|年)(?={IN}*一次))(?!{IN}*(?:[未不]|的$)){IN}{{2}}|(?!)))"
        r"(?!.?的|、|方式|时间|日期|期限|地点|金额|标准|[^,;]{1,8}[时前],))"
    ),
    inverting=NOTHING,
    inverted=NOTHING,
    interposed=pattern(rf"{ADVERBS}$"),
    interruption=NOTHING,
    subordinate=pattern(
        rf"(?:{_IF}(?:P|{ANY_PARTY})?|所|除|可能|(?:认为|按照?|根据|依据?|要求){IN}{{0,8}}(?<![,;后内]))$"
    ),
    subordinate_after=pattern(
        rf"{IN}*(?:的|时|的话|的情况下)(?:,|:)|{VERB}?的|{IN}{{0,8}}{VERB}的(?:{IN}{{1,8}})(?:,|$)(?<!的,)(?=.*应)"
    ),
    relative=NOTHING,
    open_condition=NOTHING,
    subjects=(
        ("each", pattern(rf"(?P<s>P(?:[、和与及或]|或者|以及)P(?:双方)?|{ANY_PARTY})$")),
        ("party", pattern(r"(?<![向给对与经和及同因或为到])(?P<s>P)$")),
        ("party", pattern(rf"{START}{_OPENER}(?P<s>P)(?!的|{IN}*的{IN}{{1,6}}$(?<![后前内时]))(?P<more>{IN}*)$")),
        ("each", pattern(rf"{START}{_OPENER}(?P<s>{ANY_PARTY})(?!的)(?P<more>{IN}*)$")),
        ("party", pattern(rf"{START}{_OPENER}(?P<s>P)(?P<more>[对在就因如若提交]{IN}*)$")),
        ("stranger", pattern(rf"{START}{_OPENER}(?P<s>{ROLE})$")),
        ("pronoun", pattern(r"(?P<s>)$")),
    ),
    negative_subject=NOTHING,
    negative_lead=NOTHING,
    negative_front=NOTHING,
    negative_item=pattern(rf"^(?:在{IN}{{1,10}}[内间])?(?P<v>不)(?![低少高迟晚早超间断定])"),
    entitles=NOTHING,
    answers_for=pattern(r"负责"),
    takes_a_noun=NOTHING,
    always_binds=NOTHING,
    inert_front=pattern(r"风险均?由(?:P|.方)$"),
    total=pattern(r"^但?(?:该|上述|前述)?(?:逾期)?(?:违约金|滞纳金|累计|最高|总额)"),
    antecedent=pattern(rf"{START}\(?{_OPENER}(?:{_IF}|因|由于)?(?P<s>P(?:[、和与及]P)?(?!的|原因)|{ANY_PARTY})"),
    either_role=pattern(r"(?:违约|守约|接收|披露)方"),
    agent=pattern(rf"^~*由(?P<s>P|{ANY_PARTY})"),
    other_agent=pattern(rf"^~*由(?!于|此|其|P|{ANY_PARTY})"),
    later_subject=pattern(rf"(?P<s>P|{ANY_PARTY})(?!的)"),
    passive=NOTHING,
    done_by_a_party=NOTHING,
    no_norm=pattern(
        r"^(?:被?视为|视同|认定为|理解为|解释为|为(?![P其对客了谋])|是|指(?![定派])|包括|包含|适用"
        r"|以.{1,24}为准|继续有效|构成|自动|相应?顺延|顺延|具有|属于?|归(?!还)|作为|抵作"
        rf"|(?:部分|全部|或者?)*免除|{IN}{{0,16}}(?:生效|法律效力)(?:[,;。]|$))|^.{{0,10}}的?风险[,;。]?$"
    ),
    binds_a_thing=NOTHING,
    paper=NOTHING,
    exercised=NOTHING,
    inert_subject=NOTHING,
    limit=pattern(r"^(?:超过|高于|低于|少于)[^,;T]*[MR]"),
    deadline_ban=pattern(r"^(?:晚|迟)于|^超过T"),
    power=pattern(
        one_of(
            "解除 终止 撤销 取消 拒收 拒绝 拒付 退货 暂停 中止 停止 扣除 抵扣 扣减 扣收 扣划 扣留 抵销 "
            "抵消 索赔 追偿 追究 要求 请求 主张 调整 变更 续租 续约 续签 延长 "
            "变卖 优先 宣布 收回 没收 加收 收取 计收 起诉 诉讼 仲裁 异议 申诉 留置 选择 决定 处罚 顺延 减少 提高"
        )
    ),
    lead_opener=pattern(rf",(?={IN}*(?:的|时|后),|{_OPENER}(?:{_IF}|P|未经|除非?|因|每(?:逾|迟|延))|否则|逾期)"),
    connective=pattern(
        rf"^(?:[~,;:]|则|但是?|且|并且?|而|同时|其中|另外|此外|\(\w+\)|(?:{ANY_PARTY}|P)"
        r"(?:确认|约定|同意)[,:]?)*|(?:[~,;:]|[则但且并由]|也|还|亦)+$"
    ),
    body_end=pattern(
        rf";(?!\(|但)|,(?:{_IF}{IN}*,|否则|即?视为|验收标准|付款日期|本(?:合同|协议|条|保密)|保密期|该|此)"
    ),
    front_condition=pattern(
        rf"^.*(?:的|(?<![及同按小随临])时|的话|的情[况形]下)(?=[,:]|~*$(?<![的]))|(?:{_IF}|{START}(?:因"
        rf"(?!此)|由于))[^,;~]*|{START}{IN}*(?:未按|未能|逾期|违反)(?!T){IN}*(?=,)"
    ),
    back_condition=pattern(rf"(?<=,)(?:但?{_IF}|前提是|条件是)[^;]*"),
    exception=pattern(
        rf"(?:未经|非经|未取得|未征得|未获){IN}*?(?:同意|许可|批准|授权|允许)"
        rf"|除非{IN}*|除{IN}+?外(?=[,~]|$)|但?{IN}*(?:除外|不在此限)"
    ),
    start=pattern(rf"{START}(?:在|于|自|待)?(?P<a>{IN}+?)(?:之?后|以后|之日起?|当日)(?=[,~]|$)"),
    payment_start=NOTHING,
    harmless=pattern(
        r"最[迟晚]$|立即|随时|单方面?|一次性|无息|无条件|直接|(?:以|用|采用|通过)?书面(?:形式|方式)?"
        r"(?=通知|告知|回复|答复|向|提出)|擅自|私自|予以|按时|按期|足额|如期"
        rf"|{START}(?:在|于)?(?:本?(?:合同|协议)(?:有效|履行)?|租赁|合作|服务)期[间内限]内?(?=[,~]|$)"
    ),
    as_before=pattern(r"^(?:同时|此时|在此情[况形]下|届时|并且?)"),
    disapplies=pattern(r"^但|(?:前款|上述|前述|本条).{0,10}不适用|不适用(?:前款|上述|前述|本条)|除外。?$"),
    open_lead_in=pattern(r"(?:应当?|须|不得|有权|可以?|义务|责任|权利|如下|方式(?:支付|付款)?|分期支付|.期支付):?$"),
    heading_bearer=pattern(r"^(?P<s>P)的?(?:主要)?(?:权利[和与及、]?)?(?:义务|责任|权利|职责)"),
    coordinator=pattern(
        rf",(?:并且?|且|同时|再|另)|(?<=[^,合一])并且?(?={IN}*{VERB})|,(?={IN}*(?:[TD]之?[内前]|提前T){IN}*{VERB})"
    ),
    no_verb=NOTHING,
    verb=pattern(
        rf"(?P<verb>{VERB}|符合|保密|保证|确保|进行|采取|采用|接受|承诺|保持|维护|用于|起诉|转交|保守)"
        rf"(?!{IN}?的|方式|标准|期限|之?[后前时]|金额|日期|地点|义务|单(?!位)|数据|清单|凭证|记录|账户|周期|结果"
        r"|报告|人员|流程)"
    ),
    recipient=pattern(
        r"(?:向|给|(?<=通知)|(?<=告知)|(?<=回复)|(?<=答复)|(?<=支付)|(?<=退还)|(?<=返还)|"
        r"(?<=交付))(?P<s>P|对方|另一方|守约方|其他方)(?!的|指定|所在|在)"
    ),
    event=NOTHING,
    times=(
        ("vague", pattern(ROUGH_TIME)),
        ("window", pattern(rf"{_WHEN}{_EVENT}之?前的?(?P<v>T)[之以]?内")),
        ("before", pattern(rf"(?:(?:在|于)(?P<a>{IN}*?)之?前)?(?:至少)?提前(?:至少|不少于)?(?P<v>T)(?:以上)?")),
        (
            "before",
            pattern(
                rf"{_WHEN}(?P<a>{IN}+?)(?:之?前的?(?:至少)?(?P<v>T)(?:[之以]?前)?"
                r"|的?(?:至少)?(?<!最后)(?P<w>T)[之以]?前)"
            ),
        ),
        (
            "every",
            pattern(
                r"(?:在|于)?每个?(?P<unit>周|月|季度?|年度?)的?(?:首月|第.个月)?"
                r"(?P<first>最后T|[YDTO]|初|末|底)(?:[之以]?前|(?!之?内))"
            ),
        ),
        (
            "within",
            pattern(
                rf"{_WHEN}{_EVENT}(?:(?:之日|当日|次日|之时|时)?起算?|之日|[之以]?后"
                r"|之日后)?的?(?:最迟|最长)?(?:[TN][至到-])?(?P<v>T)[之以]?内"
            ),
        ),
        (
            "within",
            pattern(
                rf"(?:^|(?<=[,~]))(?:最迟|最晚|最长)?(?:不得?)?(?:超过|[迟晚]于){_EVENT}(?:之?后|之日起)?的?(?P<v>T)"
            ),
        ),
        ("earliest", pattern(r"(?:不得?早于|最早于)(?P<v>D)[、且]?")),
        ("date", pattern(r"(?:在|于|自)?(?P<first>D)起?[至到-](?P<v>D)(?:之间|期间|止)?内?")),
        (
            "date",
            pattern(
                r"(?:最迟|最晚)?(?:在|于|截至)?(?P<v>D)N?(?:[之以]?前|止)|(?:不得?|最)?[迟晚]于"
                r"(?P<w>D)|(?P<on>于|在)(?P<x>D)(?!起|[之以]?后)(?:当[日天])?"
            ),
        ),
        (
            "every",
            pattern(
                rf"(?:每个?|按)(?P<unit>周|星期|月|季度?|年度?)(?![利息租费R])|每隔?(?P<v>T)(?={IN}*(?:{VERB}|一次))"
            ),
        ),
        ("unitless", pattern(rf"{_WHEN}{_EVENT}(?:之日起|之?后)?(?P<v>N)个?内")),
        ("same", pattern(r"在?(?:上述|前述|该|同一)期限内")),
        ("vague", pattern(UNFIXED_TIME)),
        ("date", pattern(rf"(?:在|于)(?P<a>{IN}+?)(?<![提目])[之以]?前")),
        ("vague", pattern(VAGUE_TIME)),
    ),
    units=(
        ("business_day", pattern("工作日")),
        ("hour", pattern("小时")),
        ("day", pattern("日|天")),
        ("week", pattern("周|星期")),
        ("month", pattern("月")),
        ("quarter", pattern("季")),
        ("year", pattern("年")),
    ),
    pays=pattern(rf"{PAY}|付|违约金|滞纳金|利息|罚息|赔偿|返利|保证金|押金|定金|保函|信用证|借款|出资|收取|扣除|承担"),
    not_an_amount=pattern(
        r"(?:超过|低于|高于|少于|不足|达到|最高|上限|限额|至)[^,;MR]{0,12}(?P<v>[MR])|(?P<w>[MR])"
        r"(?:以[上下内]|为限|的?增值税|的?税)|每(?![月年季])[^,;MR]{1,6}(?P<x>M)|税率为?(?P<y>R)"
    ),
    cap=pattern(
        r"(?:但)?(?:违约金)?(?:累计|最高|最多|总额|总计|合计|上限)*(?:不得?超过|不高于|以"
        r"(?=[^,;]*为[上]?限)|(?<=上限)为|(?<=最高)为)(?P<base>[^,;MRT]*?)的?(?P<v>[MR])(?:为上?限)?"
    ),
    accrual=pattern(
        r"每(?:逾期|迟延|延误|延迟|延期|超过|超期|拖延|迟交|迟付|推迟|迟"
        rf"|晚){IN}{{0,4}}?(?P<v>T)|(?P<adjective>日|月|年)(?:化?利率|息|费率)"
        rf"|(?:每|按|R/)(?P<unit>日|天)|(?P<adverb>日)(?=R)|(?:每|R/)(?P<other>周|月|年)(?=按?{IN}{{0,12}}R|(?<=R/.))"
    ),
    first_tier=pattern(r"(?:逾期|迟延|延误)?(?:的?前T内?|在?T[以之]?内的?(?:部分)?)"),
    later_tier=pattern(r"[,;](?:[自从]O起|O起|[此其之]后|(?:逾期)?超[过出]T?的?部分),?[^,;。MR]*[MR][^,;。MR]*"),
    sum_as_base=pattern(r"M\)?的R"),
    restated_share=pattern(r"(?P<whole>M)\)?的R(?:,?[即计合]{1,2}为?|\()(?P<v>M)"),
    formula=pattern(r"乘以|×|支付至|付至|上浮|倍"),
    vague_sum=pattern(VAGUE_SUM),
    open_sum=pattern(rf"(?:{PAY}|给予)P?(?P<v>[大少一]?部分[^,;]{{0,4}}(?:款|费用?|金))"),
    sum_source=pattern(r"[CMRB]|按|附件|根据|对应"),
    embedded=pattern(rf"^{IN}*$"),
    defining=pattern(r"所称|是指|系指|”指"),
    opening_subject=NOTHING,
    negative_claim=NOTHING,
    reported_subject=NOTHING,
    not_a_statement=pattern(
        r"(?:的|(?<![及小])时|后|的话|的情况下)[,:]$|为准|视为|[有生]效[,;。]?$|(?:期限|周期|时间|标准)为"
    ),
    liability=NOTHING,
    exempting=pattern(r"^(?:承担|负担|负有?责)"),
    apposition=NOTHING,
    remark=pattern(
        rf"{START}(?!{_IF}){IN}*(?:(?<![因认行以作视])为|作为|(?:P|方)(?:确认|约定|指定|同意))"
        rf"(?![P客]){IN}*(?<![的时后内前]),|(?<=,)本?(?:合同|协议)(?:自动|即行?)(?:终止|解除),"
    ),
    label=pattern(r"^[^,;:~P]{2,10}:"),
    topic=pattern(r"^(?:就|对于|关于)[^,;]{1,10}$"),
    list_apart=pattern(r"(?:下列|以下|如下)(?:任[一何]|一项|情[形况]|行为)|之一"),
    list_of_cases=pattern(r"情[形况]|行为|条件|之一"),
    whole_norm=pattern(r"^(?:P|.方)[^,]*(?:应|有权|不得)"),
    neutral_lead_in=pattern(r"义务|权利|责任|约定|方式"),
    coordinated_subject=NOTHING,
    beneficiary=NOTHING,
)
