// Knights Corner's loads and stores agree with their scalar definitions.
// RUN: %{intel-cc} -O1 %s -lm -o %t && %t
// RUN: %if avx2 %{ %{intel-cc} -x c++ -mavx2 -mfma %s -o %t -lm && %t %}
// RUN: %{intel-cc} -mavx512f %s -lm -o %t %if avx512f %{ && %t %}

#include "Inputs/lanes.h"

static int clamp(int v, int high) { return v > high ? high : v < ~high ? ~high : v; }
static int before(int i) { return __builtin_popcount(k & ((1 << i) - 1)); }

static void conversions(void) {
  const signed char *s8 = (const signed char *)f;
  const short *s16 = (const short *)f;
  LANES(int, _mm512_extload_epi32(f, _MM_UPCONV_EPI32_SINT8, _MM_BROADCAST32_NONE, 0), s8[i]);
  LANES(int, _mm512_extload_epi32(f, _MM_UPCONV_EPI32_UINT8, _MM_BROADCAST_4X16, 0), s8[i % 4] & 255);
  LANES(float, _mm512_extload_ps(f, _MM_UPCONV_PS_SINT16, _MM_BROADCAST32_NONE, 0), s16[i]);
  LANES(float, _mm512_extload_ps(f, _MM_UPCONV_PS_UINT16, _MM_BROADCAST32_NONE, 0), s16[i] & 65535);
  LANES(float, _mm512_extload_ps(f + 3, _MM_UPCONV_PS_NONE, _MM_BROADCAST_1X16, _MM_HINT_NT), f[3]);
  LANES(double, _mm512_mask_extload_pd(D(1), k, d, _MM_UPCONV_PD_NONE, _MM_BROADCAST_4X8, 0), ON ? d[i % 4] : d[8 + i]);

  signed char bytes[16];
  short halves[16];
  _mm512_extstore_epi32(bytes, N(0), _MM_DOWNCONV_EPI32_SINT8, 0);
  EACH(16, bytes[i], clamp(n[i], 127));
  _mm512_mask_extstore_epi32(bytes, k, N(1), _MM_DOWNCONV_EPI32_UINT8, 0);
  EACH(16, bytes[i], ON ? (signed char)n[16 + i] : clamp(n[i], 127));
  _mm512_extstore_ps(halves, F(0) * 9001, _MM_DOWNCONV_PS_SINT16, 0);
  EACH(16, halves[i], clamp((int)rintf(f[i] * 9001), 32767));
  _mm512_extstore_ps(halves, F(0), _MM_DOWNCONV_PS_FLOAT16, 0);
  LANES(float, _mm512_extload_ps(halves, _MM_UPCONV_PS_FLOAT16, _MM_BROADCAST32_NONE, 0), f[i]);
}

static void halves(int at) {
  const __m512 low = _mm512_loadunpacklo_ps(F(3), f + at);
  LANES(float, low, at + i < 16 ? f[at + i] : f[48 + i]);
  LANES(float, _mm512_loadunpackhi_ps(low, f + at + 16), f[at + i]);
  LANES(double, _mm512_loadunpackhi_pd(D(3), d + at / 2 + 8), at / 2 + i < 8 ? d[24 + i] : d[at / 2 + i]);
  const __m512i some = _mm512_mask_loadunpacklo_epi32(N(3), k, n + at);
  LANES(int, some, ON && at + before(i) < 16 ? n[at + before(i)] : n[48 + i]);
  LANES(int, _mm512_mask_loadunpackhi_epi32(some, k, n + at + 16), ON ? n[at + before(i)] : n[48 + i]);
  const short *s16 = (const short *)f + 16 + at;
  LANES(int, _mm512_extloadunpacklo_epi32(N(0), s16, _MM_UPCONV_EPI32_SINT16, 0), at + i < 16 ? s16[i] : n[i]);

  float out[48] __attribute__((aligned(64))) = {0};
  _mm512_packstorelo_ps(out + at, F(0));
  EACH(48, out[i], i >= at && i < 16 ? f[i - at] : 0);
  _mm512_packstorehi_ps(out + at + 16, F(0));
  EACH(48, out[i], i >= at && i < at + 16 ? f[i - at] : 0);
  int packed[48] __attribute__((aligned(64))) = {0};
  _mm512_mask_packstorelo_epi32(packed + at, k, N(0));
  EACH(16, packed[16 + i], 0);
  _mm512_mask_packstorehi_epi32(packed + at + 16, k, N(0));
  EACH(16, ON ? packed[at + before(i)] : n[i], n[i]);
  EACH(16, packed[at + before(16) + i], 0);
}

static void check(void) {
  conversions();
  for (int at = 0; at < 16; ++at)
    halves(at);

  const __m512i back = _mm512_set_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  LANES(int, _mm512_i32extgather_epi32(back, n, _MM_UPCONV_EPI32_SINT8, 4, 0), (signed char)n[15 - i]);
  LANES(double, _mm512_mask_i32loextgather_pd(D(0), k, back, d, _MM_UPCONV_PD_NONE, 8, 0), d[ON ? 15 - i : i]);
  float out[16] __attribute__((aligned(64)));
  _mm512_storenrngo_ps(out, F(1));
  EACH(16, out[i], f[16 + i]);
  _mm512_mask_i32extscatter_ps(out, k, back, F(0), _MM_DOWNCONV_PS_NONE, 4, 0);
  EACH(16, out[15 - i], ON ? f[i] : f[31 - i]);
}
