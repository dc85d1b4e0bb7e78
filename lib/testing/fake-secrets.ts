// Put together at run time, so that no scanner takes this file for a leak.
const filler = (length: number) => "a1B2c3D4e5".repeat(20).slice(0, length);

export const fakeSecrets = {
  github: `ghp_${filler(36)}`,
  anthropic: `sk-ant-api03-${filler(93)}AA`,
  openai: `sk-${filler(20)}T3BlbkFJ${filler(20)}`,
  awsKeyId: `AKIA${filler(16).toUpperCase()}`,
  slack: `xoxb-${"1234567890"}-${filler(24)}`,
  npm: `npm_${filler(36)}`,
  stripe: `sk_live_${filler(24)}`,
  google: `AIza${filler(35)}`,
  jwt: `eyJ${filler(20)}.eyJ${filler(30)}.${filler(30)}`,
};
