"""The roles by which contracts call their parties."""

ENGLISH = (
    "service provider|disclosing party|receiving party|party [a-d]|seller|buyer|purchaser|vendor|supplier|customer"
    "|client|contractor|subcontractor|consultant|provider|company|landlord|tenant|lessor|lessee|sublessor|sublessee"
    "|renter|owner|lender|borrower|guarantor|surety|creditor|debtor|bank|licensor|licensee|sublicensee|franchisor"
    "|franchisee|distributor|reseller|dealer|manufacturer|producer|agent|principal|employer|employee|executive|carrier"
    "|shipper|consignor|consignee|charterer|insurer|insured|assignor|assignee|discloser|recipient|developer|publisher"
    "|author|sponsor|manager|operator|servicer|subscriber|investor|issuer|trustee|mortgagor|mortgagee|pledgor|pledgee"
    "|maker|holder|payer|payee|exporter|importer|broker|adviser|advisor|hirer|bailor|bailee|general partner"
    "|limited partner|contributor"
)

LETTERS = "甲乙丙丁戊己庚辛"
_STEMS = (
    "买受|出卖|出租|承租|出借|借款|贷款|委托|受托|发包|承包|分包|定作|承揽|托运|承运|存货|保管|寄存|转让|受让|出让|许可"
    "|被许可|让与|供货|购货|供应|采购|销售|订货|服务|保证|担保|抵押权?|出质|质权|债权|债务|投资|披露|接收|居间"
    "|经销|特许"
    "|加盟|赠与|受赠|用人|建设|施工|出口|进口|研究开发|收货"
)
# In plain form.
CHINESE = rf"[{LETTERS}买卖供需]方|(?:{_STEMS})(?:方|人|单位|商|银行)|劳动者|贡献者"
