"""Chinese words for roles, faults and sums."""

from aiascg.extraction.grammar import NOTHING, Vocabulary, one_of
from aiascg.extraction.zh.words import IN, PAY
from aiascg.model.patterns import pattern

_PRICE = one_of("货款 价款 租金 服务费 尾款 余款 预付款 质保金 剩余款项 合同总价 合同金额 进度款")

_STAGE = r"(?:收到发票|开具发票|开票|发货|交货|到货|收货|验收(?:合格)?)"
_WHOLE_PRICE = r"(?:合同总?(?:价款?|金额|额|价格)|总(?:价款?|金额|货款)|(?:货款|价款)总额)"

VOCABULARY = Vocabulary(
    payer_role=pattern(
        one_of(
            "买方 需方 买受人 购买方 采购方 承租方 承租人 委托方 委托人 客户 借款人 托运方 托运人 存货方 发包方 定作方"
        )
    ),
    supplier_role=pattern(one_of("卖方 供方 出卖人 供货方 供应商 受托方 服务方 承运方 承运人 保管方 承包方 承揽方")),
    also=pattern(r"(?:^|,)(?:还|并|同时|也|另|且)"),
    failure=pattern(r"违约|违反|逾期|迟延|延迟|延误|拖欠|未按|未能|不能|未如期"),
    penalty=pattern(r"违约金|滞纳金|罚金|罚款"),
    interest=pattern(r"利息|罚息|利率|滞纳金"),
    one_off=pattern(r"[^,;]{2}的R"),
    overdue_sum=pattern(
        r"(?:逾期|迟延|延迟|延期|拖欠|所欠|未付|欠付|欠缴|未支付|应付未付)(?:付款|支付|未付)?(?:部分)?的?(?:金额|款项|货款|租金|费用|总额|价款|数额|服务费)|欠款"
    ),
    anyones_duty=pattern(r"^[^P]*(?:不可抗力|^通知|对方)[^P]*$"),
    price_payment=pattern(rf"{_PRICE}.*{PAY}|{PAY}{IN}*{_PRICE}|内付款"),
    repayment=pattern(r"退|返|违约金|赔偿"),
    supply=pattern(r"交货|发货|装运"),
    task=NOTHING,
    on_time=pattern(r"按(?:照|时|期)?.{0,12}(?:约定|规定)|足额"),
    choice=pattern(r"或|为准|分别"),
    two_starts=pattern(rf"^(?P<a>{_STAGE})或者?(?P<b>{_STAGE})$"),
    whichever=pattern(r"为准|较[早晚]"),
    other_time=pattern(r"以[^,;]{0,6}(?:较[早晚]|[先后]到|在[先后])[^,;]{0,6}为准"),
    sets_aside=pattern(r"C[^,;]{0,8}不适用|不适用[^,;]{0,4}C"),
    changes_a_sum=pattern(
        r"扣减|扣除|抵扣|冲抵|减免|免收|免付|免租|折扣|优惠|递增|上调|下调|不再?另?计|不适用|(?:累计|总额|合计)不得?超过"
    ),
    off_the_bill=pattern(r"[从在自][^,;]{0,8}(?:账单|费用?|款项|租金)中"),
    aside_of_a_sum=pattern(r"[^,;:]{2,5}的?R|:.*"),
    liability_cap=pattern(r"(?:赔偿|责任)[^,;]{0,12}(?:不得?超过|为上?限|上限)"),
    paid_ahead=pattern(r"定金|订金|预付款"),
    thereafter=NOTHING,
    earnest=pattern("定金"),
    advance=pattern("订金"),
    rate=pattern("R"),
    base=pattern(
        r"(?:^|(?<=[,;:~P按照为至以])|(?<=支付)|(?<=偿付)|(?<=承担)|(?<=相当于)|(?<=赔偿)|(?<=预付))(?!按|照|向|支付|偿付|承担|赔偿|相当于|预付|至|每[日天]|P(?![应已]))"
        r"(?P<base>(?:(?!支付(?![的部])|偿付|承担)[^,;:。~按R])*?(?:额|价|款|金|费|值|用|租|M|格|项|分))\)?的?(?:每?[日天月年])?R"
    ),
    due=NOTHING,
    negation=pattern(r"[不未无没]|逾期|迟延|部分|首|最后|每"),
    negation_of_both=pattern(r"既|均未"),
    receipt=pattern(r"收到|接到|收讫|送达|签收"),
    filler=pattern(r"完成|完毕|实际|书面|全部|全额|约定|规定|上述|本?(?:合同|协议)|项下|日期|按照?"),
    event_opener=pattern(
        r"^(?:[~,]|但|如果|如若|如|若|倘若?|一旦|凡|除非|在|于|自|待|经)*|(?:的|时|的话|的情[况形]下|之日起?|之?后|的?除外|不在此限)+$"
    ),
    anaphor=pattern(r"该|此|上述|前述|其"),
    bare_notice=pattern(r"^(?:收到|接到)?P?的?(?:书面)?(?:通知|异议|要求)$|^(?:事件|情况|情形)?发生$"),
    recurring=pattern(r"每|故障|报修|事故|订单|投诉"),
    each_one=NOTHING,
    signing=pattern(
        r"(?:双方)?(?:本?(?:合同|协议)(?:正式)?(?:签订|签署|订立|生效|签字|盖章|成立|并|且)+|签约|(?:签订|签署)本?(?:合同|协议)|签订|生效)(?:日期?)?"
    ),
    taking_effect=pattern(r"生效"),
    date_name=pattern(r"(?:日|日期)$"),
    commencement=pattern(r"(?:期限?|期间)[^;。D]{0,12}?[自从为:](?P<v>D)起?(?:至|到)|(?:合同|协议)自(?P<w>D)起?生效"),
    expiry_date=pattern(r"(?:期限?|期间)[^;。]{0,16}?D起?(?:至|到)(?P<v>D)"),
    renewal=pattern(r"自动(?:续|顺延|延)"),
    going_on=NOTHING,
    period_end=pattern(r"每个?(?P<unit>周|月|季度?|年度?)(?:结束|末|终了)"),
    ending=pattern(
        r"(?:依据?|按照?|根据)?C?(?:本?(?:合同|协议)|租赁期?)?(?:(?:提前)?(?:解除|终止|期满|期限届满|到期)[或、]?者?)+(?<!^期满)"
    ),
    terminating=pattern(r"解除|终止"),
    expiring=pattern(r"期满|届满|到期"),
    acceptance=pattern(r"[^,;且和并不未]{0,6}验收(?:合格|通过)"),
    deemed_acceptance=pattern(r"视为[^,;。]{0,16}(?:验收合格|验收通过|合格)"),
    objection=pattern(r"异议"),
    warranty_period=pattern(r"(?:质保|保修|质量保证)期为?(?P<v>T),?[自从](?P<a>[^,;。]+?)(?:之日)?起"),
    warranty_end=pattern(r"(?:质保|保修|质量保证)期(?:届满|满|结束)"),
    extreme=pattern(r"(?P<a>.+)[与和或](?P<b>.+?)(?:二者|两者)?中?(?:(?P<earlier>较早)|较晚)者?"),
    both_events=pattern(r",?(?:并且|且|并)"),
    delay=pattern(r"逾期|迟延|延迟|延期|延误|拖欠|未能?(?:按|如期|在|及时)|不能?按[期时]|仍未"),
    about_delay=pattern(r"日?期限?内?|时间|时效|及时|足额|任何|一方|各方|[如若的时且仍]|情况下"),
    bare_delay=pattern(r"如果|达到?"),
    grace=pattern(r"(?:超过|达到?|满|(?<=逾期))T(?:以上)?"),
    cure=pattern(r"经P?(?:书面)?催[告收促]后?的?T内?"),
    unpaid=pattern(r"拖欠"),
    any_sum=pattern(r"款项|费用|货款|价款|付款|支付|任何|应付"),
    delivering=pattern(r"交货|交付|发货|供货|货物|产品"),
    stated_sum=pattern(
        rf"(?P<name>{_WHOLE_PRICE}|定金|预付款|押金|保证金|质保金|借款金额|月租金)(?:合计|共计|总计)?[为是:]*(?P<v>M|(?<=为)[^,;。MR]{{2,8}}R)"
    ),
    price=pattern(rf"(?:本|全部)?{_WHOLE_PRICE}"),
    operator=pattern(r"(?P<less>减去|扣除)|(?P<plus>加上)|(?P<times>乘以|×)"),
    share=pattern(r"(?P<base>.+?)的?R"),
    sum_opener=pattern(r"^(?:[~,]|按照?|本(?=合同))*|的$"),
    sum_name=pattern(
        r"定金|订金|预付款|首付款|进度款|验收款|尾款|余款|剩余(?:款项|货款)|质保金|质量保证金|(?:履约)?保证金|押金|违约金|滞纳金|租金|货款|价款|(?:服务|维护|管理|运|保管)费用?|借款|利息"
    ),
    payment_method=pattern(r"(?:以|通过|采用)?(?:银行转账|电汇|现金|转账)(?:的?方式)?"),
    remainder=pattern(r"^(?:剩余|其余)的?(?:全部)?(?:款项|货款|价款)$|^(?:余款|尾款)$"),
    instalment=pattern(r"其余|剩余|预付|尾款|余款|质保金|货款|定金"),
    cumulative=pattern(r"付至[^,;]*R"),
    qualifies_sum=pattern(r"扣除|减去|加上|分.{1,3}[期次]|较[高低]者|或|不低于|至少|递增|每[次人件台辆]"),
    unit_price=pattern(r"M(?:乘以|×)(?P<counted>[^,;~]+?)(?=[,;~。]|$|付清|支付|计算|结算)"),
    that_payment=pattern(r"(?:该笔|当期|应付)(?:款项|金额|费用|货款|租金)"),
    part_period=pattern(r"(?P<full>不足T?[^,;]{0,4},?按T?)|(?P<none>每满)|(?P<pro_rata>按比例)"),
    double=pattern(r"双倍"),
    any_invoice=NOTHING,
    claiming=pattern(r"要求.{0,6}(?:支付|承担|偿付)|收取|加收"),
    not_simple=pattern(r"复利|上浮|基准|LPR|较[高低]者"),
    day_count=pattern(r"[年月]按(?P<v>T)"),
    judgment=pattern(
        r"承担|负担|赔偿|责任|损失|合理|尽力|努力|遵守|配合|协商|协助|保证(?!金)|确保|符合|妥善|起诉|诉讼|仲裁"
    ),
    alternative=pattern(r"或"),
    auxiliary=pattern(r"负责|进行(?=~)"),
    fronted_object=pattern(r"(?:^|(?<=~))[将把]"),
    enumeration=pattern(r"^[^,、]+(?:、[^,、]+)+$|\(\w\).*;"),
    item_separator=pattern(r"、|;?\(\w\)"),
    this_contract=pattern(r"本?(?:合同|协议)"),
    of_a_thing=pattern(r"(?P<whole>.+)的(?P<part>.+)"),
    first_day=NOTHING,
    last_day=pattern(r"[末底]"),
    in_advance=pattern(r"预付|先付"),
    in_arrears=pattern(r"后付"),
    consent=pattern(r"^(?:未经|非经|未取得|未征得|未获)"),
    the_other=pattern(r"P|对方"),
    narrows=NOTHING,
    surviving=pattern(r"(?:合同|协议)(?:终止|解除|期满)后"),
    force_majeure=pattern(r"不可抗力"),
    force_majeure_only=pattern(r"(?:但|除)?因?不可抗力[^,;]{0,8}外"),
    extension=pattern(r"顺延|相应延长"),
    onset=pattern(r"发生"),
    all_parties=pattern(r"双方$|各方"),
    suspension=pattern(r"(?:暂停|中止)履行[^,;]{0,6},?直至.{0,6}付清"),
    level=pattern(r"(?:保证|确保)(?P<measure>[^,;]{1,10}率)(?:(?P<most>不高于|不超过)|不低于|达到)R(?:以上)?"),
    convention=pattern(r"时间|工作日|节假日|四舍五入|为准"),
    all_times=pattern(r"时间(?:均|一律)?(?:以|为|指|按)|时间为准"),
    roll_over=pattern(
        r"(?:不是工作日|非工作日|节假日|休息日)的?,?[^,;。]{0,6}?(?:(?P<stands>不顺延)|(?P<preceding>提前至)|顺延)"
    ),
    rounding=pattern(r"四舍五入[至到]分|(?:保留|精确到)[^;。]{0,8}(?:两位|分)[^;。]{0,4}四舍五入"),
    prevailing=pattern(r"以(?:(?P<en>英)|中)文(?:文本|版本?|本)?为准"),
    business_day=pattern(r"工作日”?,?(?:是?指|按|为|以)"),
    weekdays_except=pattern(r"周一至周五"),
    listed_day=pattern(r"(?P<v>D)"),
    cases=(
        ("basis", pattern(r"(?:按照?|依据?|根据)(?:本合同)?(?P<v>C)的?(?:约定|规定)?(?=~)")),
        ("destination", pattern(r"(?<=~)[至到](?P<v>[^,;~]+)")),
        ("instrument", pattern(r"凭(?P<v>[^,;~]+)(?=~)")),
    ),
    zones=(
        ("Asia/Shanghai", pattern("北京时间")),
        ("Asia/Hong_Kong", pattern("香港时间")),
        ("Asia/Singapore", pattern("新加坡时间")),
    ),
    places=(("CN", pattern("国务院|法定节假日|调休")), ("HK", pattern("香港"))),
    supplying=NOTHING,
    rate_of_interest=pattern(r"利息|罚息|利率|滞纳金"),
    papers=pattern(r"资料|文件|发票|报告|单据|证书|清单"),
    goods=pattern(r"货物|设备|产品|房屋|车辆"),
    secrecy=pattern(r"对(?P<v>[^,;]+?)(?:负有|承担|予以|应|均|严格)+保密(?:义务|责任)?$"),
    stative=pattern(r"^(?:符合|保证|确保|承诺)$"),
    arriving=pattern(r"^(?:运抵|运至|运到|送至)$"),
    loose_end=pattern(r"^[,、并且]+|^完毕$|[,、并且]+$"),
    pronoun=pattern(r"其|之"),
    no_noun_phrase=pattern(r"^[对按以在于向从自由与为给其]|[,;]|应|不得|有权"),
    the_following=pattern(r"(?:下列|以下|如下)[^:]{0,4}"),
    objecting=pattern(r"(?:收到|接到)?P?的?(?:书面)?异议"),
    bare_expiry=pattern(r"期满|届满"),
    no_event=pattern(r"^[的和或及]|:"),
    reporting=pattern(r"通知|提出|要求|发生|发现"),
    demanding=pattern(r"^(?:书面)?催告"),
    proof=pattern(r"证明(?:文件|材料)?"),
    third_payee=pattern(r"向(?:第三|税务|银行|保险|客户|员工)|税款|水电|物业"),
    the_rest=pattern(r"其余|剩余"),
    whoever=pattern(r"^(?:任何|任意?)?一方"),
    about_accrual=NOTHING,
    periodic_sum=pattern(r"租金|服务费|管理费|当期"),
    naming=pattern(r"作为[^,;]+"),
    the_rent=pattern(r"[当每下]?月?(?:租金|房租)"),
    monthly_rent=pattern(r"月租金"),
    many_senses=NOTHING,
)
