<?xml version="1.0" encoding="UTF-8"?>
<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08">
  <BkToCstmrStmt>
    <GrpHdr><MsgId>STMT-2026-03-09</MsgId><CreDtTm>2026-03-10T06:00:00+08:00</CreDtTm></GrpHdr>
    <Stmt>
      <Id>2026-03-09</Id>
      <Acct><Id><Othr><Id>0044001730</Id></Othr></Id><Ccy>USD</Ccy></Acct>
      <Bal>
        <Tp><CdOrPrtry><Cd>CLBD</Cd></CdOrPrtry></Tp>
        <Amt Ccy="USD">11995.67</Amt><CdtDbtInd>CRDT</CdtDbtInd><Dt><Dt>2026-03-09</Dt></Dt>
      </Bal>
      <Ntry>
        <Amt Ccy="USD">850.00</Amt>
        <CdtDbtInd>CRDT</CdtDbtInd>
        <Sts><Cd>BOOK</Cd></Sts>
        <BookgDt><Dt>2026-03-09</Dt></BookgDt>
        <AcctSvcrRef>TT-0309</AcctSvcrRef>
        <BkTxCd/>
        <NtryDtls><TxDtls><RmtInf><Ustrd>Packing ZH 2027 014</Ustrd></RmtInf></TxDtls></NtryDtls>
      </Ntry>
    </Stmt>
  </BkToCstmrStmt>
</Document>
