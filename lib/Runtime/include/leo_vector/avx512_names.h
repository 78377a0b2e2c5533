/* Gives Intel's names to the functions of avx512.h. They have to be macros,
   since Clang's header has declared each name already. */

/* SIMDe has these, but without SSE4 it is many times slower. */

#define _mm512_min_epi32(a, b)                                                 \
  ((__m512i)__builtin_elementwise_min((leo_epi32)(a), (leo_epi32)(b)))
#define _mm512_min_epu32(a, b)                                                 \
  ((__m512i)__builtin_elementwise_min((leo_epu32)(a), (leo_epu32)(b)))
#define _mm512_max_epi32(a, b)                                                 \
  ((__m512i)__builtin_elementwise_max((leo_epi32)(a), (leo_epi32)(b)))
#define _mm512_max_epu32(a, b)                                                 \
  ((__m512i)__builtin_elementwise_max((leo_epu32)(a), (leo_epu32)(b)))
#define _mm512_mullo_epi32(a, b) ((__m512i)((leo_epu32)(a) * (leo_epu32)(b)))

/* Masks. */

#define _mm512_kand(a, b) ((__mmask16)((a) & (b)))
#define _mm512_kandn(a, b) ((__mmask16)(~(a) & (b)))
#define _mm512_kor(a, b) ((__mmask16)((a) | (b)))
#define _mm512_kxor(a, b) ((__mmask16)((a) ^ (b)))
#define _mm512_kxnor(a, b) ((__mmask16)(~((a) ^ (b))))
#define _mm512_knot(a) ((__mmask16) ~(a))
#define _mm512_kmov(a) ((__mmask16)(a))
#define _mm512_int2mask(a) ((__mmask16)(a))
#define _mm512_mask2int(a) ((int)(__mmask16)(a))
#define _mm512_kortestz(a, b) (_mm512_kor(a, b) == 0)
#define _mm512_kortestc(a, b) (_mm512_kor(a, b) == 0xffff)

/* Comparisons. */

#define _mm512_cmp_ps_mask(a, b, p) leo_compare_ps(a, b, p)
#define _mm512_mask_cmp_ps_mask(k, a, b, p) leo_mask_compare_ps(k, a, b, p)
#define _mm512_cmpeq_ps_mask(a, b) leo_compare_ps(a, b, 0)
#define _mm512_mask_cmpeq_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 0)
#define _mm512_cmplt_ps_mask(a, b) leo_compare_ps(a, b, 1)
#define _mm512_mask_cmplt_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 1)
#define _mm512_cmple_ps_mask(a, b) leo_compare_ps(a, b, 2)
#define _mm512_mask_cmple_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 2)
#define _mm512_cmpunord_ps_mask(a, b) leo_compare_ps(a, b, 3)
#define _mm512_mask_cmpunord_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 3)
#define _mm512_cmpneq_ps_mask(a, b) leo_compare_ps(a, b, 4)
#define _mm512_mask_cmpneq_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 4)
#define _mm512_cmpnlt_ps_mask(a, b) leo_compare_ps(a, b, 5)
#define _mm512_mask_cmpnlt_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 5)
#define _mm512_cmpnle_ps_mask(a, b) leo_compare_ps(a, b, 6)
#define _mm512_mask_cmpnle_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 6)
#define _mm512_cmpord_ps_mask(a, b) leo_compare_ps(a, b, 7)
#define _mm512_mask_cmpord_ps_mask(k, a, b) leo_mask_compare_ps(k, a, b, 7)
#define _mm512_cmp_pd_mask(a, b, p) leo_compare_pd(a, b, p)
#define _mm512_mask_cmp_pd_mask(k, a, b, p) leo_mask_compare_pd(k, a, b, p)
#define _mm512_cmpeq_pd_mask(a, b) leo_compare_pd(a, b, 0)
#define _mm512_mask_cmpeq_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 0)
#define _mm512_cmplt_pd_mask(a, b) leo_compare_pd(a, b, 1)
#define _mm512_mask_cmplt_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 1)
#define _mm512_cmple_pd_mask(a, b) leo_compare_pd(a, b, 2)
#define _mm512_mask_cmple_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 2)
#define _mm512_cmpunord_pd_mask(a, b) leo_compare_pd(a, b, 3)
#define _mm512_mask_cmpunord_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 3)
#define _mm512_cmpneq_pd_mask(a, b) leo_compare_pd(a, b, 4)
#define _mm512_mask_cmpneq_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 4)
#define _mm512_cmpnlt_pd_mask(a, b) leo_compare_pd(a, b, 5)
#define _mm512_mask_cmpnlt_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 5)
#define _mm512_cmpnle_pd_mask(a, b) leo_compare_pd(a, b, 6)
#define _mm512_mask_cmpnle_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 6)
#define _mm512_cmpord_pd_mask(a, b) leo_compare_pd(a, b, 7)
#define _mm512_mask_cmpord_pd_mask(k, a, b) leo_mask_compare_pd(k, a, b, 7)
#define _mm512_cmp_epi32_mask(a, b, p) leo_compare_epi32(a, b, p)
#define _mm512_mask_cmp_epi32_mask(k, a, b, p)                                 \
  leo_mask_compare_epi32(k, a, b, p)
#define _mm512_cmpeq_epi32_mask(a, b) leo_compare_epi32(a, b, 0)
#define _mm512_mask_cmpeq_epi32_mask(k, a, b) leo_mask_compare_epi32(k, a, b, 0)
#define _mm512_cmplt_epi32_mask(a, b) leo_compare_epi32(a, b, 1)
#define _mm512_mask_cmplt_epi32_mask(k, a, b) leo_mask_compare_epi32(k, a, b, 1)
#define _mm512_cmple_epi32_mask(a, b) leo_compare_epi32(a, b, 2)
#define _mm512_mask_cmple_epi32_mask(k, a, b) leo_mask_compare_epi32(k, a, b, 2)
#define _mm512_cmpneq_epi32_mask(a, b) leo_compare_epi32(a, b, 4)
#define _mm512_mask_cmpneq_epi32_mask(k, a, b)                                 \
  leo_mask_compare_epi32(k, a, b, 4)
#define _mm512_cmpge_epi32_mask(a, b) leo_compare_epi32(a, b, 5)
#define _mm512_mask_cmpge_epi32_mask(k, a, b) leo_mask_compare_epi32(k, a, b, 5)
#define _mm512_cmpgt_epi32_mask(a, b) leo_compare_epi32(a, b, 6)
#define _mm512_mask_cmpgt_epi32_mask(k, a, b) leo_mask_compare_epi32(k, a, b, 6)
#define _mm512_cmp_epu32_mask(a, b, p) leo_compare_epu32(a, b, p)
#define _mm512_mask_cmp_epu32_mask(k, a, b, p)                                 \
  leo_mask_compare_epu32(k, a, b, p)
#define _mm512_cmpeq_epu32_mask(a, b) leo_compare_epu32(a, b, 0)
#define _mm512_mask_cmpeq_epu32_mask(k, a, b) leo_mask_compare_epu32(k, a, b, 0)
#define _mm512_cmplt_epu32_mask(a, b) leo_compare_epu32(a, b, 1)
#define _mm512_mask_cmplt_epu32_mask(k, a, b) leo_mask_compare_epu32(k, a, b, 1)
#define _mm512_cmple_epu32_mask(a, b) leo_compare_epu32(a, b, 2)
#define _mm512_mask_cmple_epu32_mask(k, a, b) leo_mask_compare_epu32(k, a, b, 2)
#define _mm512_cmpneq_epu32_mask(a, b) leo_compare_epu32(a, b, 4)
#define _mm512_mask_cmpneq_epu32_mask(k, a, b)                                 \
  leo_mask_compare_epu32(k, a, b, 4)
#define _mm512_cmpge_epu32_mask(a, b) leo_compare_epu32(a, b, 5)
#define _mm512_mask_cmpge_epu32_mask(k, a, b) leo_mask_compare_epu32(k, a, b, 5)
#define _mm512_cmpgt_epu32_mask(a, b) leo_compare_epu32(a, b, 6)
#define _mm512_mask_cmpgt_epu32_mask(k, a, b) leo_mask_compare_epu32(k, a, b, 6)

/* Reductions. */

#define _mm512_reduce_add_ps(a) leo_reduce_add_ps(0xffff, a)
#define _mm512_mask_reduce_add_ps leo_reduce_add_ps
#define _mm512_reduce_mul_ps(a) leo_reduce_mul_ps(0xffff, a)
#define _mm512_mask_reduce_mul_ps leo_reduce_mul_ps
#define _mm512_reduce_min_ps(a) leo_reduce_min_ps(0xffff, a)
#define _mm512_mask_reduce_min_ps leo_reduce_min_ps
#define _mm512_reduce_max_ps(a) leo_reduce_max_ps(0xffff, a)
#define _mm512_mask_reduce_max_ps leo_reduce_max_ps
#define _mm512_reduce_add_pd(a) leo_reduce_add_pd(0xff, a)
#define _mm512_mask_reduce_add_pd leo_reduce_add_pd
#define _mm512_reduce_mul_pd(a) leo_reduce_mul_pd(0xff, a)
#define _mm512_mask_reduce_mul_pd leo_reduce_mul_pd
#define _mm512_reduce_min_pd(a) leo_reduce_min_pd(0xff, a)
#define _mm512_mask_reduce_min_pd leo_reduce_min_pd
#define _mm512_reduce_max_pd(a) leo_reduce_max_pd(0xff, a)
#define _mm512_mask_reduce_max_pd leo_reduce_max_pd
#define _mm512_reduce_add_epi32(a) leo_reduce_add_epi32(0xffff, a)
#define _mm512_mask_reduce_add_epi32 leo_reduce_add_epi32
#define _mm512_reduce_mul_epi32(a) leo_reduce_mul_epi32(0xffff, a)
#define _mm512_mask_reduce_mul_epi32 leo_reduce_mul_epi32
#define _mm512_reduce_min_epi32(a) leo_reduce_min_epi32(0xffff, a)
#define _mm512_mask_reduce_min_epi32 leo_reduce_min_epi32
#define _mm512_reduce_max_epi32(a) leo_reduce_max_epi32(0xffff, a)
#define _mm512_mask_reduce_max_epi32 leo_reduce_max_epi32
#define _mm512_reduce_and_epi32(a) leo_reduce_and_epi32(0xffff, a)
#define _mm512_mask_reduce_and_epi32 leo_reduce_and_epi32
#define _mm512_reduce_or_epi32(a) leo_reduce_or_epi32(0xffff, a)
#define _mm512_mask_reduce_or_epi32 leo_reduce_or_epi32
#define _mm512_reduce_min_epu32(a) leo_reduce_min_epu32(0xffff, a)
#define _mm512_mask_reduce_min_epu32 leo_reduce_min_epu32
#define _mm512_reduce_max_epu32(a) leo_reduce_max_epu32(0xffff, a)
#define _mm512_mask_reduce_max_epu32 leo_reduce_max_epu32

/* Memory. */

#define _mm512_mask_load_ps leo_mask_load_ps
#define _mm512_mask_store_ps leo_mask_store_ps
#define _mm512_mask_loadu_ps leo_mask_load_ps
#define _mm512_mask_storeu_ps leo_mask_store_ps
#define _mm512_mask_i32gather_ps leo_gather_ps
#define _mm512_mask_i32scatter_ps leo_scatter_ps
#define _mm512_i32gather_ps(i, p, scale)                                       \
  leo_gather_ps(_mm512_setzero_ps(), 0xffff, i, p, scale)
#define _mm512_i32scatter_ps(p, i, a, scale)                                   \
  leo_scatter_ps(p, 0xffff, i, a, scale)
#define _mm512_mask_expand_ps leo_expand_ps
#define _mm512_maskz_expand_ps(k, a) leo_expand_ps(_mm512_setzero_ps(), k, a)
#define _mm512_maskz_loadu_ps(k, p) leo_mask_load_ps(_mm512_setzero_ps(), k, p)
#define _mm512_mask_load_pd leo_mask_load_pd
#define _mm512_mask_store_pd leo_mask_store_pd
#define _mm512_mask_loadu_pd leo_mask_load_pd
#define _mm512_mask_storeu_pd leo_mask_store_pd
#define _mm512_mask_i32logather_pd leo_gather_pd
#define _mm512_mask_i32loscatter_pd leo_scatter_pd
#define _mm512_i32logather_pd(i, p, scale)                                     \
  leo_gather_pd(_mm512_setzero_pd(), 0xff, i, p, scale)
#define _mm512_i32loscatter_pd(p, i, a, scale)                                 \
  leo_scatter_pd(p, 0xff, i, a, scale)
#define _mm512_mask_expand_pd leo_expand_pd
#define _mm512_maskz_expand_pd(k, a) leo_expand_pd(_mm512_setzero_pd(), k, a)
#define _mm512_maskz_loadu_pd(k, p) leo_mask_load_pd(_mm512_setzero_pd(), k, p)
#define _mm512_mask_load_epi32 leo_mask_load_epi32
#define _mm512_mask_store_epi32 leo_mask_store_epi32
#define _mm512_mask_loadu_epi32 leo_mask_load_epi32
#define _mm512_mask_storeu_epi32 leo_mask_store_epi32
#define _mm512_mask_i32gather_epi32 leo_gather_epi32
#define _mm512_mask_i32scatter_epi32 leo_scatter_epi32
#define _mm512_i32gather_epi32(i, p, scale)                                    \
  leo_gather_epi32(_mm512_setzero_si512(), 0xffff, i, p, scale)
#define _mm512_i32scatter_epi32(p, i, a, scale)                                \
  leo_scatter_epi32(p, 0xffff, i, a, scale)
#define _mm512_mask_expand_epi32 leo_expand_epi32
#define _mm512_maskz_expand_epi32(k, a)                                        \
  leo_expand_epi32(_mm512_setzero_si512(), k, a)
#define _mm512_maskz_loadu_epi32(k, p)                                         \
  leo_mask_load_epi32(_mm512_setzero_si512(), k, p)
#define _mm512_mask_load_epi64 leo_mask_load_epi64
#define _mm512_mask_store_epi64 leo_mask_store_epi64
#define _mm512_mask_loadu_epi64 leo_mask_load_epi64
#define _mm512_mask_storeu_epi64 leo_mask_store_epi64
#define _mm512_mask_i32logather_epi64 leo_gather_epi64
#define _mm512_mask_i32loscatter_epi64 leo_scatter_epi64
#define _mm512_i32logather_epi64(i, p, scale)                                  \
  leo_gather_epi64(_mm512_setzero_si512(), 0xff, i, p, scale)
#define _mm512_i32loscatter_epi64(p, i, a, scale)                              \
  leo_scatter_epi64(p, 0xff, i, a, scale)
#define _mm512_mask_expand_epi64 leo_expand_epi64
#define _mm512_maskz_expand_epi64(k, a)                                        \
  leo_expand_epi64(_mm512_setzero_si512(), k, a)
#define _mm512_maskz_loadu_epi64(k, p)                                         \
  leo_mask_load_epi64(_mm512_setzero_si512(), k, p)
#define _mm512_stream_ps(p, a) _mm512_store_ps(p, a)
#define _mm512_stream_pd(p, a) _mm512_store_pd(p, a)
#define _mm512_stream_si512(p, a) _mm512_store_si512(p, a)
#define _mm512_undefined() _mm512_setzero_ps()
#define _mm512_undefined_ps() _mm512_setzero_ps()
#define _mm512_undefined_pd() _mm512_setzero_pd()
#define _mm512_undefined_epi32() _mm512_setzero_si512()
#define _mm512_setzero() _mm512_setzero_ps()

/* Shuffles, shifts and conversions. */

#define _mm512_permutevar_epi32(i, a)                                          \
  ((__m512i)__builtin_shufflevector((leo_epi32)(a), (leo_epi32)(i)))
#define _mm512_mask_permutevar_epi32(off, k, i, a)                             \
  leo_select_epi32(off, k, _mm512_permutevar_epi32(i, a))
#define _mm512_shuffle_epi32(a, order)                                         \
  _mm512_permutevar_epi32(leo_within_fours(order), a)
#define _mm512_mask_shuffle_epi32(off, k, a, order)                            \
  leo_select_epi32(off, k, _mm512_shuffle_epi32(a, order))
#define _mm512_alignr_epi32 leo_align_right
#define _mm512_mask_alignr_epi32(off, k, a, b, n)                              \
  leo_select_epi32(off, k, _mm512_alignr_epi32(a, b, n))
#define _mm512_srav_epi32 leo_shift_signed
#define _mm512_srai_epi32(a, n) leo_shift_signed(a, _mm512_set1_epi32(n))
#define _mm512_mask_slli_epi32(off, k, a, n)                                   \
  leo_select_epi32(off, k, _mm512_slli_epi32(a, n))
#define _mm512_mask_srli_epi32(off, k, a, n)                                   \
  leo_select_epi32(off, k, _mm512_srli_epi32(a, n))
#define _mm512_mask_srai_epi32(off, k, a, n)                                   \
  leo_select_epi32(off, k, _mm512_srai_epi32(a, n))
#define _mm512_mask_sllv_epi32(off, k, a, n)                                   \
  leo_select_epi32(off, k, _mm512_sllv_epi32(a, n))
#define _mm512_mask_srlv_epi32(off, k, a, n)                                   \
  leo_select_epi32(off, k, _mm512_srlv_epi32(a, n))
#define _mm512_mask_srav_epi32(off, k, a, n)                                   \
  leo_select_epi32(off, k, _mm512_srav_epi32(a, n))
#define _mm512_cvtepi32_ps(a)                                                  \
  ((__m512) __builtin_convertvector((leo_epi32)(a), leo_ps))
#define _mm512_mask_cvtepi32_ps(off, k, a)                                     \
  leo_select_ps(off, k, _mm512_cvtepi32_ps(a))
#define _mm512_cvtepu32_ps(a)                                                  \
  ((__m512) __builtin_convertvector((leo_epu32)(a), leo_ps))
#define _mm512_mask_cvtepu32_ps(off, k, a)                                     \
  leo_select_ps(off, k, _mm512_cvtepu32_ps(a))
#define _mm512_cvtpslo_pd(a)                                                   \
  ((__m512d) __builtin_convertvector(((leo_ps)(a)).lo, leo_pd))
#define _mm512_mask_cvtpslo_pd(off, k, a)                                      \
  leo_select_pd(off, k, _mm512_cvtpslo_pd(a))
#define _mm512_cvtepi32lo_pd(a)                                                \
  ((__m512d) __builtin_convertvector(((leo_epi32)(a)).lo, leo_pd))
#define _mm512_mask_cvtepi32lo_pd(off, k, a)                                   \
  leo_select_pd(off, k, _mm512_cvtepi32lo_pd(a))
#define _mm512_cvtepu32lo_pd(a)                                                \
  ((__m512d) __builtin_convertvector(((leo_epu32)(a)).lo, leo_pd))
#define _mm512_mask_cvtepu32lo_pd(off, k, a)                                   \
  leo_select_pd(off, k, _mm512_cvtepu32lo_pd(a))
#define _mm512_cvtps_pd(a) __builtin_convertvector((__m256)(a), __m512d)
#define _mm512_cvtpd_ps(a) __builtin_convertvector((__m512d)(a), __m256)
#define _mm512_cvtpd_pslo leo_narrow_pd

/* Masked fused arithmetic keeps its first operand, and with mask3 its last. */

#define _mm512_fmadd_ps leo_fmadd_ps
#define _mm512_mask_fmadd_ps leo_mask_fmadd_ps
#define _mm512_mask3_fmadd_ps leo_mask3_fmadd_ps
#define _mm512_fmsub_ps leo_fmsub_ps
#define _mm512_mask_fmsub_ps leo_mask_fmsub_ps
#define _mm512_mask3_fmsub_ps leo_mask3_fmsub_ps
#define _mm512_fnmadd_ps leo_fnmadd_ps
#define _mm512_mask_fnmadd_ps leo_mask_fnmadd_ps
#define _mm512_mask3_fnmadd_ps leo_mask3_fnmadd_ps
#define _mm512_fnmsub_ps leo_fnmsub_ps
#define _mm512_mask_fnmsub_ps leo_mask_fnmsub_ps
#define _mm512_mask3_fnmsub_ps leo_mask3_fnmsub_ps
#define _mm512_fmadd_pd leo_fmadd_pd
#define _mm512_mask_fmadd_pd leo_mask_fmadd_pd
#define _mm512_mask3_fmadd_pd leo_mask3_fmadd_pd
#define _mm512_fmsub_pd leo_fmsub_pd
#define _mm512_mask_fmsub_pd leo_mask_fmsub_pd
#define _mm512_mask3_fmsub_pd leo_mask3_fmsub_pd
#define _mm512_fnmadd_pd leo_fnmadd_pd
#define _mm512_mask_fnmadd_pd leo_mask_fnmadd_pd
#define _mm512_mask3_fnmadd_pd leo_mask3_fnmadd_pd
#define _mm512_fnmsub_pd leo_fnmsub_pd
#define _mm512_mask_fnmsub_pd leo_mask_fnmsub_pd
#define _mm512_mask3_fnmsub_pd leo_mask3_fnmsub_pd
