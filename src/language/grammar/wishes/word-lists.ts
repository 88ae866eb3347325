// Words that no rule reads, sorted by what they say about the clause that they are in.
import { wordSet } from "../text/patterns.js";

/** More ways of asking for a trip. Leaving one unread loses nothing. */
export const ASKING_WORDS =
  wordSet(`schedule scheduled reservation reservations reserved reserving booked bookings
  buy buying purchase procure obtain secure organise organize arranging arrangements list display
  finding searched locate seek seeking require requires required requiring wanting needing wishing
  wondering wonder thinking think intend intending desire assist assistance helping recommend suggest
  recommendations suggestions information info details schedules times choices choice availability
  include includes including included offer offers offering provide provides comes located situated
  catch board taking airplane aeroplane airplanes planes ride route leg legs itinerary request quote
  price prices priced cost costs range rating rate rates type place places somewhere town area part side
  decent standard suitable normal regular simple short upcoming following same either both each every
  specifically particular definitely certainly absolutely probably maybe perhaps always never usually
  actually basically simply approximately roughly exactly only else much many more most less few bit
  such whether while whichever whatever wherever there theres hes shes theyre wed youd itd thatd whos
  heres itll youll well im ones way ways time day days week month year today please appreciate
  appreciated ideal important essential necessary needed must matter mind care keep ensure remember note
  assume assuming default forward future general rule ever every trips stays own person myself adult
  traveller traveler passenger free plus though although however because since btw fyi ps anyway
  rede he she her him his their anymore end ends ish name named due anyone anybody anywhere whole especially noted section accordingly pull special called together along join joining junto juntos comigo tell say pick choose select try stick round international intl domestic local
  agendar agenda agende providenciar providencia solicitar solicito verificar verifica verifique
  pesquisar pesquisa pesquise encontrar encontra indica indicar coloca colocar coloque bota botar
  adicionar adiciona adicione incluir inclui inclua incluindo incluso incluido acrescenta acrescentar
  pegar pega pegando levar levo levando usar usa tenha tiver seja fosse for sendo estiver houver puder
  der fica fique ficaria gosto curto preferiria preferencialmente idealmente talvez sempre nunca
  porque pois porem favor gentileza obs ah eh ne so bem muito pouco mesma lugar vez frente diante
  partir padrao todas todos toda todo viagens proximas lembra lembre importante necessario
  essencial obrigatorio precisaria precisarei tipo valor preco precos horario horarios hora semana mes
  ano seu sua meus minhas alguns algumas cada qualquer nele nela dele dela lo los las sobre`);

/** Things that people wish for on a trip. One of them makes a clause worth quoting back. */
export const TRAVEL_WORDS = wordSet(`
  aisle rows seating seated recline legroom cabin upgrade upgrades upgraded lie lounge standby
  waitlist stopover layover layovers connection connections connecting stops carrier carriers
  alliance aircraft jets baggage luggage carry backpack equipment instrument bicycle stroller
  samples toolbox oversize oversized kg lbs fragile meal meals dietary diet pork meat dairy nuts
  peanuts shellfish allergy allergies allergic pregnant disabled disability mobility deaf blind
  oxygen cpap medication insulin injury injured stairs elevator lift ramp tall claustrophobic pet
  pets infant lap bassinet member membership elite platinum rewards voucher coupon discount promo
  negotiated corporate refund refundable changeable flexible flexibility flex fee fees deposit
  prepaid prepay invoice billed bill billing charged payment amex visa passport esta insurance
  cheap cheaper expensive pricey limit cap max maximum minimum suite beds shower bath tub jacuzzi
  balcony terrace rooftop minibar fridge microwave workspace monitor iron noisy noise modern
  spacious smoking blackout pillow pillows towels outlet outlets plug plugs usb charger charging
  ev reception concierge checkin checkout breakfast wifi parking gym pool spa amenities chain
  brand reviews neighbourhood neighborhood walkable walking distance near nearby nearest closest
  downtown central beachfront waterfront metro subway ferry helicopter charter private rental
  transfer pickup shuttle transport transportation earliest latest overnight daytime daylight
  weekday weekdays extend buffer emissions carbon eco sustainable separate separately fare nonstop
  esim roaming assento assentos poltrona fileira janela corredor cabine embarque portao escala
  escalas conexao aeronave malas bagagem despachar equipamento equipamentos ferramentas amostras
  violao bicicleta carrinho refeicao dieta porco alergia alergico alergica gravida gestante
  deficiencia deficiente mobilidade remedio joelho escada escadas elevador rampa animal colo
  milhas credito cupom desconto tarifa reembolsavel remarcar remarcacao remarcavel flexivel multa
  taxa faturar faturado fatura faturamento cnpj pagamento cartao pix boleto passaporte barato
  orcamento teto limite maximo minimo diaria camas chuveiro varanda sacada cofre silencioso
  silencio barulho limpo tomada recepcao pensao estrelas bairro perto orla balsa lancha van
  fretado diurno noturno estender esticar emendar separado executiva economica gear airsick wing
  toddler cancellable cancellation reimbursable accessible assistance north south east west paying pays pagar hauling carrying shipping wheels pe
  charge miles credit premium visto pontos budget`);

/** People wish for these too, and chat about them as often. */
export const EVERYDAY_TRAVEL_WORDS = wordSet(`
  food snack snacks dog cat puppy baby suitcase dinner board view early earlier late later weekend
  weekends green hold business economy usual beach close far walk drive driving bar bed stop
  status gold extra longer points power safe clean quiet boat bike guitar tools medical knee legs
  jet class star stars pay paying paid card cash under sit sitting changes flat row
  window center centre station terminal gate boarding bag bags desk floor tv 
  comida lanche carne cachorro gato bebe jantar cafe praia cedo madrugada cara caro nota
  seguro mesa vista rede longe proximo centro mala pagar pago barco dirigir cama
  andar`);

/** Work, home life, weather, feelings and the conversation itself. */
export const CHAT_WORDS =
  wordSet(`lol lmao rofl haha hahaha hehe ha heh omg ugh argh sigh yay woo woohoo wow phew
  yikes meh alas oof welp gosh geez damn dang cheers thanks thankyou tia regards sincerely greetings dear
  hiya heya howdy morning afternoon evening folks guys team everyone all mate buddy friend pal bot robot
  wayleave sir madam man dude bro legend hero champ lifesaver star rock awesome amazing brilliant
  fantastic wonderful lovely excellent terrific super glad happy excited exciting thrilled stoked psyched
  nervous dreading sad tired exhausted sleepy stressed busy swamped slammed buried crazy hectic insane wild
  mad rough long big fun joy lucky luck wish fingers crossed hope hopefully sorry apologies apologise
  apologize bother bothering bug bugging pest pain trouble hassle notice minute last again another yet
  finally already still forgot forget forgetting remembered almost nearly meant supposed promise swear
  honestly frankly apparently obviously seriously literally totally guess suppose reckon believe
  imagine kidding joke story drill deal news update heads question favor favour thing things stuff
  chance moment second sec rush hurry urgent urgently asap whenever convenience advance patience
  attempt try time times first new newbie life world day days week weeks month year quarter season
  monday mondays friday fridays weekend holiday holidays vacation pto birthday anniversary wedding
  funeral christmas party weather rain raining rainy snow snowing snowy cold freezing hot heat warm sun
  sunny sunshine storm winter summer spring fall coat jacket umbrella sunscreen coffee caffeine tea lunch
  beer drinks drinking pizza tacos bbq barbecue eat eating game match football soccer baseball
  basketball won win lost kid kids son daughter wife husband mom mum dad sister brother family parents
  cousin grandma hometown grew born lives lived miss missed love loved loves favorite favourite
  beautiful years ages forever been boss manager colleague colleagues client clients customer customers
  vendor supplier suppliers partner partners prospect prospects investor investors finance sales legal hr
  marketing accounting engineering ops leadership execs ceo cfo cto vp office hq headquarters site plant
  factory warehouse branch store lab campus meeting meetings meet conference summit training workshop
  offsite onsite kickoff audit interview interviews interviewing review demo event expo fair convention
  launch onboarding qbr retreat pitch pitching presentation presenting present hackathon install
  installation negotiation negotiations contract renewal project seminar course hearing inspection
  keynote talk panel speaking speak booth tradeshow trade roadshow recruiting hiring annual quarterly
  monthly weekly q1 q2 q3 q4 closing signing sign visit see seeing attend attending fix fixing repair
  outage server servers migration rollout deadline work working job duty calls call email emails slack
  message calendar laptop phone printer typing typo typos slides deck report spreadsheet moved
  rescheduled postponed confirmed came happened told said says asked asks invited sent sending watching
  eek awaits mind joys habit soon thrilling classic typical boring fancy cool sweet perfect done cutting recovering owe brigadao ninguem merece sucesso
 conto dever animo firme vamos kk kkk kkkk kkkkk rs rsrs rsrsrs hahah aff affe ufa eba oba nossa eita vixe putz poxa caramba credo
  haja socorro abraco abracos abs bjs beijos att grato grata agradeco brigado brigada tmj fala salve eai
  pessoal galera amigo amiga querido querida mano fera demais top show massa otimo otima maravilha legal
  feliz animado animada ansioso ansiosa cansado cansada correria corrido corrida loucura puxada puxado
  sorte tomara espero desculpa desculpe desculpas perdao foi mal incomodar incomodo atraso aviso cima
  novo novamente finalmente esqueci esqueca esquecendo lembrei quase prometo juro verdade brincadeira
  historia coisa coisas duvida pergunta rapidinho rapidinha pressa calma urgente urgencia primeira
  vida deus ceu sextou segundou feriado ferias folga aniversario casamento festa natal carnaval chuva
  chovendo chove frio calor sol quente tempo clima casaco cafezinho almoco cerveja churrasco comer jogo
  futebol ganhou perdeu filho filha filhos esposa marido mae pai irma irmao familia mora terra saudade
  saudades adoro amo linda lindo anos chefe gestor gestora gerente diretor diretora diretoria seguinte partiu equipe
  cliente clientes fornecedor fornecedores parceiro investidores financeiro comercial juridico rh vendas
  escritorio fabrica filial matriz sede obra loja unidade reuniao reunioes evento feira congresso
  conferencia treinamento visita auditoria entrevista entrevistas apresentacao apresentar convencao curso
  implantacao vistoria audiencia palestra contrato projeto proposta negocio negociar fechar fechamento
  assinar acompanhar participar resolver atender conhecer anual trimestral trabalho servico prazo
  sistema relatorio planilha celular mudou remarcaram confirmou confirmaram pediu mandou falou disse olho`);
