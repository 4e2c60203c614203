"""The words by which contracts call their parties."""

from aiascg.model.patterns import pattern

ENGLISH_ROLE = pattern(
    r"\b(?:Seller|Buyer|Purchaser|Vendor|Supplier|Manufacturer|Distributor|Reseller|Dealer|Customer|Client|Contractor"
    r"|(?:Service )?Provider|Consultant|Agent|Lessor|Lessee|Landlord|Tenant|Lender|Borrower|Creditor|Debtor|Guarantor"
    r"|Licensor"
    r"|Licensee|Employer|Company|Owner|Operator|Developer|Subscriber|Franchisor|Franchisee|Maker|Payee|Holder|Bank"
    r"|Discloser|Recipient|Carrier|Haulier|Shipper|Importer|Exporter|Producer|Sponsor|Manager|Executive|Builder|Hirer|Renter"
    r"|Party [A-D])\b"
)
CHINESE_ROLE = pattern(
    r"[甲乙丙丁戊]方|(?:出卖|买受|出租|承租|出借|借款|贷款|委托|受托|承揽|定作|发包|承包|托运|承运|保管|存货|许可"
    r"|被许可|转让|受让"
    r"|供货|购货|采购|供应|服务|销售|经销|代理|开发|施工|租赁|保证|担保)[人方]|[买卖供需]方|(?:供应|供货|服务|承包"
    r"|经销)商|业主|货主|雇主|物业公司|(?:建设|施工|用人|购货|供货)单位"
)
