"""The axioms and lemmas that provers use by name. A test holds each to the library, which provers may not import."""

from enum import StrEnum

Cite = StrEnum(
    "Cite",
    """
    argmax_attains argmin_attains association atan_reciprocal basel bennett bernstein beta_integral binomial_gamma
    binomial_theorem binomial_theorem_mean binomial_theorem_square bretagnolle_huber cancel_left cancel_left_vector
    cancel_right cantelli cauchy_schwarz_centred cauchy_schwarz_matrices cauchy_schwarz_means cauchy_schwarz_sum
    cauchy_schwarz_vectors cgf_of_mgf chain_rule_entropy chain_rule_entropy_conditional chain_rule_information
    chain_rule_information_conditional change_of_measure change_of_measure_chi2 change_of_measure_chi2_event
    change_of_measure_holder change_of_measure_infinity change_of_measure_kl change_of_measure_largest
    change_of_measure_moment change_of_measure_renyi chernoff_event chi2_additive chi2_additive_sample chi2_definition
    chi2_masses chi2_renyi cocoercivity cocoercivity_strong common_divisor conditional_finite conditional_monotone
    conditional_square convex_gradient copies_exchangeable damped_integrable data_processing_chi2
    data_processing_divergence data_processing_event data_processing_hellinger2 data_processing_kl
    data_processing_sibson definite_form density_mass density_mass_dominated derivative_finite descent_lemma
    det_monotone det_nonnegative det_trace determinant_lemma differential_affine_real differential_conditioning
    differential_conditioning_real differential_gaussian differential_normal dominated_integrable donsker_varadhan
    donsker_varadhan_information donsker_varadhan_variables eigenvalue_at_most eigenvalue_of_inverse entropy_alphabet
    entropy_bernoulli entropy_indicator entropy_masses entropy_of_function entropy_of_law entropy_one_bit entropy_sample
    entropy_size equal_images esssup_least esssup_lower esssup_upper event_monotone exp_tangent expectation_cases
    expectation_congruence expectation_constant expectation_monotone expectation_nonnegative expectation_positive
    exponential_series falling_to_limit falling_to_limit_strict fano fano_weak first_order_optimality flipped_signs
    flipped_signs_beside form_below_trace frobenius_bound fundamental_theorem fundamental_theorem_improper gamma_half
    gamma_integral gaussian_channel_real gaussian_input_real ghost_sample gradient gradient_below_gap gradient_lipschitz
    hellinger2_additive hellinger2_additive_sample hellinger_definition hellinger_definition_common hellinger_event
    hellinger_finite hellinger_kl hellinger_logarithm hellinger_renyi hellinger_symmetric hessian hoeffding_lemma
    holder_dual_norms holder_mean holder_mgf holder_sum holder_three holder_vectors holder_vectors_endpoint iid_entry
    image_is_law image_of_law independence independence_conditional independence_family independence_law
    independence_mgf independence_mgf_pair independence_power independence_unsigned independence_variance
    independent_criterion individual_samples information_as_divergence information_dominated information_least
    inner_integrable integer_member integrable integrable_finite integral_add integral_additive integral_congruence
    integral_constant integral_continuous integral_converges integral_dominated integral_monotone integral_nonnegative
    integral_positive integral_reversed integral_scale integral_signed integral_split inverse_exists jensen jensen_abs
    jensen_concave jensen_conditional jensen_entropy jensen_exp jensen_log jensen_norm jensen_square jensen_squared_norm
    jensen_sum jensen_sum_concave jensen_vectors jensen_vectors_weighted khintchine kl_additive kl_additive_sample
    kl_bernoulli kl_chi2 kl_definition kl_definition_mean kl_dominated kl_masses law_has_mass layer_cake_bound le_cam
    leakage_alphabet leakage_as_sibson leakage_dominated leakage_masses least_eigenvalue_positive lhopital lhopital_left
    lhopital_right limit_at_least_left limit_at_least_right limit_at_most_left limit_at_most_right limit_sides
    linearity_conditional linearity_family linearity_scale linearity_sum lipschitz_gradient lipschitz_subgradient
    log_det_trace log_reflects log_reflects_strict log_sum log_tangent markov_criterion markov_event mass_marginal
    mass_total geometric_means decoupling
    massart max_below_mean max_integrable max_over_attained max_over_base max_over_congruence max_over_last
    max_over_somewhere max_over_term maximal_inequality maximal_inequality_family maximal_inequality_subgaussian
    maximum_entropy_conditional maximum_entropy_real mcdiarmid_iid mcdiarmid_tails mean_length mean_of_larger
    mean_of_smaller mean_size mean_value mean_value_strict mgf_below_bernoulli mgf_below_poisson mgf_nonpositive
    mgf_of_cgf mgf_shift min_over_attained min_over_base min_over_last min_over_somewhere min_over_term
    minkowski_dominated multinormal_kl multinormal_law multinormal_mgf multinormal_of_mgf multinormal_renyi
    multiple_integrable norm_combination norm_comparisons norm_definite norm_of_sum norm_of_sum_squared norm_positive
    normal_characterisation operator_norm_at_most operator_norm_bound operator_norm_defined operator_norm_eigenvalue
    operator_norm_form operator_norm_multiple operator_norm_power operator_norm_product operator_norm_semidefinite
    operator_norm_sum operator_norm_transpose outer_integrable paley_zygmund_event pinsker positive_invertible power_abs
    power_convex power_reflects power_reflects_strict product_base product_constant product_finite product_last
    product_logarithms product_monotone product_nonnegative product_positive projection projection_angle
    projection_nearest pushforward pushforward_null quadratic_growth quadratic_growth_within rademacher_average
    rademacher_entries rademacher_symmetric rademacher_values rayleigh_bound reflexivity renyi_additive
    renyi_additive_sample renyi_definition renyi_dominated renyi_infinity renyi_monotone renyi_one renyi_self
    renyi_skew_symmetry rising_from_limit rising_from_limit_strict sample_copies sample_copy sample_law
    second_moment_psd series_bounded series_comparison series_dominated series_finite series_limit series_linear
    series_lower series_monotone series_partial series_partial_strict series_shift series_split sherman_morrison
    sibson_dominated sibson_independent sibson_least sibson_masses sibson_monotone sibson_one slice_entry
    square_integrable_mean square_integrable_sum stationary_point stirling strong_convexity strong_convexity_subgradient
    strongly_convex_is_convex subgaussian_moments subgaussian_square subgaussian_variance substitution
    sum_above_integral sum_add sum_base sum_below_integral sum_congruence sum_constant sum_exchange sum_finite
    sum_head_tilted sum_last sum_monotone sum_nonnegative sum_positive sum_scale sum_shift sum_single sum_somewhere
    sum_reflected sum_triangular sum_widened
    sum_split sum_tail_tilted sum_telescoping sum_term sum_triangle sum_zero sup_below_mean sup_congruence surely_every
    symmetrisation tonelli tonelli_swapped tower tower_nested trace_of_product transportation triangle_matrices
    triangle_tv triangle_vectors tv_chi2 tv_definition tv_definition_common tv_definition_mean tv_event tv_finite
    tv_masses tv_mean tv_symmetric union_bound_count union_bound_family union_bound_none
    equal_products frobenius_product inverse_below_form largest_row_sum ones_length operator_norm_between
    proximal_optimality proximal_optimality_within smoothness_sign triangle_largest triangle_total weyl
    form_within_norm operator_norm_at_a_vector operator_norm_of_product operator_norm_of_sum cocoercivity_scaled
    hoeffding_iid hoeffding_iid_both independence_in_turn independence_in_turn_mgf layer_cake layer_cake_strict
    product_congruence surely_all
    """,
)
