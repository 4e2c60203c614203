// A browser wallet, through EIP-1193.

import { Refusal } from "../core/api.js";
import { pause } from "../core/dom.js";
import { shortAddress } from "../core/format.js";
import { t } from "../core/language.js";

const DECLINED = 4001;

export const hasWallet = () => Boolean(window.ethereum);

async function request(method, ...params) {
  if (!hasWallet()) throw new Refusal(t("This needs a wallet, and this browser has none.", "此操作需要钱包，但本浏览器未安装钱包。"));
  try {
    return await window.ethereum.request({ method, params });
  } catch (error) {
    if (error.code === DECLINED) throw new Refusal(t("You declined in the wallet.", "您已在钱包中拒绝。"), { code: "declined" });
    throw new Refusal(t(`The wallet refused: ${error.message}`, `钱包拒绝了请求：${error.message}`));
  }
}

export const walletAccount = async () => (await request("eth_requestAccounts"))[0];

async function useAccount(address) {
  if ((await request("eth_requestAccounts")).some((each) => each.toLowerCase() === address.toLowerCase())) return;
  const name = shortAddress(address);
  throw new Refusal(t(`Switch the wallet to your side's account, ${name}, and try again.`, `请将钱包切换至贵方账户 ${name} 后重试。`));
}

const isOn = async (chainId) => BigInt(await request("eth_chainId")) === BigInt(chainId);

async function useChain(chainId) {
  if (!(await isOn(chainId))) await request("wallet_switchEthereumChain", { chainId: `0x${chainId.toString(16)}` });
}

export async function signWithWallet(signer, typedData) {
  await useAccount(signer);
  // Some wallets sign for a chain that they do not know, and the others say why not.
  await useChain(typedData.domain.chainId).catch((error) => {
    if (error.code === "declined") throw error;
  });
  return request("eth_signTypedData_v4", signer, JSON.stringify(typedData));
}

/** Each call waits for the one before, since a deposit rests on its allowance. */
export async function sendWithWallet(from, chainId, calls) {
  await useAccount(from);
  await useChain(chainId);
  if (!(await isOn(chainId))) throw new Refusal(t(`Switch the wallet to chain ${chainId}.`, `请将钱包切换至链 ${chainId}。`));
  for (const call of calls) {
    const hash = await request("eth_sendTransaction", { from, chainId: `0x${chainId.toString(16)}`, ...call });
    let receipt;
    while (!(receipt = await request("eth_getTransactionReceipt", hash))) await pause(1000);
    if (Number(receipt.status) !== 1) throw new Refusal(t("The chain refused the transaction. Nothing was deposited.", "链上交易失败，款项未存入。"));
  }
}
